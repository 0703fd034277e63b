import { Buffer } from 'buffer';
import type { BufferEncoding, CpOptions, FileContent, FsStat, IFileSystem, RmOptions } from 'just-bash/browser';
import { resolvePath } from '../paths.ts';
import { FILE_ERRORS, FileError, type FileStatus, type Files } from './host.ts';

type Options = BufferEncoding | { encoding?: BufferEncoding | null };

/** Where the shell writes what the learner is to see. */
export const SCREEN_DEVICE = '/dev/tty';

const DEVICES = new Set(['/dev/null', '/dev/stdin', '/dev/stdout', '/dev/stderr', SCREEN_DEVICE]);
const DEVICE: FileStatus = { directory: false, mode: 0o666, size: 0, modified: 0 };

const encodingOf = (options?: Options): BufferEncoding =>
  (typeof options === 'string' ? options : options?.encoding) ?? 'utf8';

const textOf = (content: FileContent, options?: Options): string =>
  (typeof content === 'string' ? Buffer.from(content, encodingOf(options)) : Buffer.from(content)).toString();

interface Surroundings {
  isCommand(name: string): boolean;
  print(text: string): void;
}

/** A user's view of the machine's files, in the shape that just-bash wants. It has no links. */
export class ShellFiles implements IFileSystem {
  /** just-bash takes most failures for a missing file, so the true ones are kept for its messages to be mended. */
  readonly failures: FileError[] = [];
  readonly resolvePath = resolvePath;
  readonly #files: Files;
  readonly #around: Surroundings;

  constructor(files: Files, around: Surroundings) {
    this.#files = files;
    this.#around = around;
  }

  async readFileBuffer(path: string): Promise<Buffer> {
    return Buffer.from(DEVICES.has(path) ? '' : this.#noting(() => this.#files.read(path)));
  }

  async readFile(path: string, options?: Options): Promise<string> {
    return (await this.readFileBuffer(path)).toString(encodingOf(options));
  }

  async writeFile(path: string, content: FileContent, options?: Options): Promise<void> {
    const text = textOf(content, options);
    if (path === SCREEN_DEVICE) this.#around.print(text);
    else if (!DEVICES.has(path)) this.#noting(() => this.#files.write(path, text));
  }

  async appendFile(path: string, content: FileContent, options?: Options): Promise<void> {
    const old = (await this.exists(path)) ? await this.readFile(path) : '';
    await this.writeFile(path, old + textOf(content, options));
  }

  async stat(path: string): Promise<FsStat> {
    const { directory, mode, size, modified } = this.#noting(() => this.#status(path));
    return {
      isFile: !directory,
      isDirectory: directory,
      isSymbolicLink: false,
      identity: path,
      mode,
      size,
      mtime: new Date(modified),
    };
  }

  lstat(path: string): Promise<FsStat> {
    return this.stat(path);
  }

  async exists(path: string): Promise<boolean> {
    try {
      return Boolean(await this.stat(path));
    } catch {
      return false;
    }
  }

  async realpath(path: string): Promise<string> {
    await this.stat(path);
    return resolvePath('/', path);
  }

  async readdir(path: string): Promise<string[]> {
    return this.#noting(() => this.#files.list(path));
  }

  async mkdir(path: string, { recursive = false } = {}): Promise<void> {
    if (recursive && (await this.exists(path))) return;
    if (recursive) await this.mkdir(resolvePath(path, '..'), { recursive });
    this.#noting(() => this.#files.makeDirectory(path));
  }

  async rm(path: string, { recursive, force }: RmOptions = {}): Promise<void> {
    if (force && !(await this.exists(path))) return;
    if (recursive && (await this.stat(path)).isDirectory)
      for (const name of await this.readdir(path)) await this.rm(resolvePath(path, name), { recursive });
    this.#noting(() => this.#files.remove(path));
  }

  async cp(from: string, to: string, options?: CpOptions): Promise<void> {
    if (!(await this.stat(from)).isDirectory) return this.writeFile(to, await this.readFile(from));
    const names = await this.readdir(from);
    await this.mkdir(to, { recursive: true });
    for (const name of names) await this.cp(resolvePath(from, name), resolvePath(to, name), options);
  }

  async mv(from: string, to: string): Promise<void> {
    this.#noting(() => this.#files.rename(from, to));
  }

  async chmod(path: string, mode: number): Promise<void> {
    this.#noting(() => this.#files.chmod(path, mode));
  }

  utimes(path: string): Promise<void> {
    return this.appendFile(path, '');
  }

  async symlink(_: string, path: string): Promise<void> {
    throw new FileError('EPERM', path);
  }

  link(target: string, path: string): Promise<void> {
    return this.symlink(target, path);
  }

  async readlink(path: string): Promise<string> {
    throw new FileError('ENOENT', path);
  }

  /** just-bash walks directories for its globs, and asks for this only in commands that are not offered. */
  getAllPaths(): string[] {
    return [];
  }

  #status(path: string): FileStatus {
    if (DEVICES.has(path)) return DEVICE;
    // just-bash runs a command only if it finds it on the PATH.
    const [, name] = /^(?:\/usr)?\/bin\/([^/]+)$/.exec(path) ?? [];
    if (name && this.#around.isCommand(name)) return { ...DEVICE, mode: 0o755 };
    try {
      return this.#files.stat(path);
    } catch (error) {
      // cp and mv know a target that is not there yet by the code in the message.
      if (error instanceof FileError) error.message = `${error.code}: ${FILE_ERRORS[error.code]}`;
      throw error;
    }
  }

  #noting<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      if (error instanceof FileError) this.failures.push(error);
      throw error;
    }
  }
}
