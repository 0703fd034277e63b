// just-bash's own messages, put as bash and its utilities would.
import { resolvePath } from '../paths.ts';
import { FILE_ERRORS, type FileError } from './host.ts';

const REASON = Object.values(FILE_ERRORS).join('|');

/** Puts the true reason in each of a utility's complaints about a file that is there, but closed to this user. */
export function withTrueReasons(stderr: string, failures: FileError[], cwd: string): string {
  const reasons = new Map(failures.filter(({ code }) => code !== 'ENOENT').map(({ path, code }) => [path, code]));
  return stderr
    .replace(/^(.*?([^\s':]+)'?(?: for reading)?: )No such file or directory$/gm, (all, start, path) => {
      const code = reasons.get(resolvePath(cwd, path));
      return code ? start + FILE_ERRORS[code] : all;
    })
    .replace(new RegExp(`(': )\\S+: (?=(?:${REASON})$)`, 'gm'), '$1');
}

export const asBash = (text: string): string =>
  text
    .replace(new RegExp(`^/\\S*: (?:${REASON})$`, 'gm'), 'bash: $&')
    .replace(/^bash: syntax error: Parse error at [\d:]+ (?:syntax error )?/gm, (all) =>
      all.endsWith('error ') ? 'bash: syntax error ' : 'bash: syntax error: ',
    )
    .replace(/command not available in browser environments.*/g, 'command not found');

/** Which of just-bash's limits its last words are about, if any. */
export function limitPassed(text: string): 'output' | 'turns' | undefined {
  const last = text.trimEnd().split('\n').at(-1) as string;
  if (!/executionLimits|limit exceeded|too many iterations|maximum iterations/.test(last)) return undefined;
  return /size|length|bytes/.test(last) ? 'output' : 'turns';
}
