import { complaint, Refusal } from '../output.ts';
import { FileError, type Files, type Output } from '../shell/host.ts';
import type { LiveComputer } from './live.ts';

/** A user's files, each change to which goes into the run at once. */
export function savingFiles(computer: LiveComputer, user: string): Files {
  const files = computer.files(user);
  const saving =
    <Args extends unknown[]>(change: (...args: Args) => void) =>
    (...args: Args): void => {
      change.apply(files, args);
      computer.save();
    };
  return {
    stat: (path) => files.stat(path),
    read: (path) => files.read(path),
    list: (path) => files.list(path),
    write: saving(files.write),
    makeDirectory: saving(files.makeDirectory),
    remove: saving(files.remove),
    rename: saving(files.rename),
    chmod: saving(files.chmod),
  };
}

/** Runs a command, and puts what it changed in the run, even if it then gave up. */
export async function saved(computer: LiveComputer, command: () => Output | Promise<Output>): Promise<Output> {
  try {
    return await command();
  } catch (error) {
    if (error instanceof Refusal) return error.output;
    if (error instanceof FileError) return complaint(error.message);
    throw error;
  } finally {
    computer.save();
  }
}
