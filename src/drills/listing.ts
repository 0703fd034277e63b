import type { Lead } from './evidence.ts';

/**
 * The lead of a `rabbitmqctl list_…` line. Any listing of the same things will do, by any tool, if it has all the
 * `columns`, each of which is a pattern.
 */
export function listing(line: string, ...columns: string[]): Lead {
  const things = /\blist_(\w+)/.exec(line)?.[1];
  const lists = new RegExp(`\\b(?:list[_ ]|api/)${things}\\b|\\b${things} list\\b`);
  return {
    at: 'terminal',
    line,
    shows(output, typed) {
      if (!lists.test(typed) || !output.trim() || /^Error\b|"error":/m.test(output)) return false;
      // `--silent` and `grep` take the heading away, and then only the command names the columns.
      const names = `${typed.replace(lists, '')}\n${output.replace(/^Listing .*/m, '')}`;
      return columns.every((column) => new RegExp(`\\b(?:${column})\\b`).test(names));
    },
  };
}
