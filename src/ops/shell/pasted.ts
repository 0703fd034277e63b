// Text as people paste it, cut into the command lines that it means.
import { cleanText } from './clean-text.ts';
import { SHELL_LIMITS } from './limits.ts';
import { isUnfinished } from './syntax.ts';

export type Dialect = 'bash' | 'cmd';

const PROMPTS = { bash: /^\s*(?:\$|[\w-]+@[\w.-]+:\S*[$#]) +/, cmd: /^\s*(?:[A-Z]:\\[^<>|]*|\$ )>? ?(?<=[> ])/i };

/** The limit that the text is past, if any. */
export function tooMuch(text: string): 'length' | 'rows' | undefined {
  if (text.length > SHELL_LIMITS.length) return 'length';
  return text.trim().split('\n').length > SHELL_LIMITS.rows ? 'rows' : undefined;
}

const HERE_DOCUMENT = /(?<!<)<<-?\s*['"]?([A-Za-z_][\w-]*)/;

/** `unfinished` says that the last of the lines needs more. */
export function commandLines(text: string, dialect: Dialect): { lines: string[]; unfinished: boolean } {
  const lines: string[] = [];
  let open: string | undefined;
  let prompted = false;
  /** What ends the here-document that is being read. Its rows need no parsing, which would take quadratic time. */
  let delimiter: string | undefined;
  for (const pasted of cleanText(text).replaceAll('\u00a0', ' ').split('\n')) {
    if (open === undefined) prompted = PROMPTS[dialect].test(pasted);
    const row = prompted ? pasted.replace(open === undefined ? PROMPTS[dialect] : /^> /, '') : pasted;
    if (delimiter !== undefined && row.trim() !== delimiter) {
      open += `\n${row}`;
      continue;
    }
    // Space after a backslash cannot be seen, and is never meant.
    const bare = row.replace(/(?<=\s[\\^])\s+$/, '');
    const line = open === undefined ? bare : dialect === 'cmd' ? open.slice(0, -1) + bare : `${open}\n${bare}`;
    open = (dialect === 'cmd' ? line.endsWith('^') : isUnfinished(line)) ? line : undefined;
    delimiter = open === undefined ? undefined : HERE_DOCUMENT.exec(bare)?.[1];
    if (open === undefined && line.trim() !== '') lines.push(line);
  }
  return { lines: open === undefined ? lines : [...lines, open], unfinished: open !== undefined };
}
