import { linesOf } from '../../output.ts';
import { resolvePath } from '../../paths.ts';
import { type Call, FILE_ERRORS, FileError, type Output } from '../../shell/host.ts';

/** What a command that goes on after a bad file has to say. */
export class FileWork {
  stdout = '';
  readonly #complaints: string[] = [];
  readonly #command: string;
  readonly #cwd: string;

  constructor(command: string, { session }: Call) {
    this.#command = command;
    this.#cwd = session.cwd;
  }

  /** Acts on a file by its absolute path. If that fails, `doing` words the complaint: "cannot access". */
  attempt<Result>(doing: string, typed: string, action: (path: string) => Result): Result | undefined {
    try {
      return action(resolvePath(this.#cwd, typed));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      this.#complaints.push(`${this.#command}: ${doing} '${typed}': ${FILE_ERRORS[error.code]}`);
      return undefined;
    }
  }

  output(failureCode = 1): Output {
    return {
      stdout: this.stdout,
      stderr: linesOf(this.#complaints),
      code: this.#complaints.length > 0 ? failureCode : 0,
    };
  }
}
