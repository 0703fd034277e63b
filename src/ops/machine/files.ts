import { joined, nameOf, parentOf } from '../paths.ts';
import { FileError, type FileStatus, type Files } from '../shell/host.ts';
import { groupsOf } from './accounts.ts';
import { bulkOf, sizeOf } from './bulk.ts';
import type { FileEntry, System } from './state.ts';

const BLOCK = 4096;
const [READ, WRITE, ENTER] = [4, 2, 1];
const SETGID = 0o2000;

/** What lies under a system's files. */
export interface Disk {
  now(): number;
  free(): number;
  /** What a running program has added to a file since it was last written. */
  added(path: string): string;
  /** The file's old text is gone. Unless it was `unlinked`, whoever has it open goes on with the new. */
  replaced(path: string, unlinked: boolean): void;
}

const isRoot = (path: string): boolean => path === '/' || !path.includes('/');

/** The room that a file of this size takes on the disk. */
export const blocksOf = (size: number): number => Math.ceil(size / BLOCK) * BLOCK;

/** A path and all that is under it, parents first. */
export const treeOf = ({ files }: System, top: string): string[] =>
  Object.keys(files)
    .filter((path) => path === top || path.startsWith(joined(top, '')))
    .sort();

/** A system's files as one user may see and change them. */
export class Filesystem implements Files {
  readonly #system: System;
  readonly #user: string;
  readonly #disk: Disk;

  constructor(system: System, user: string, disk: Disk) {
    this.#system = system;
    this.#user = user;
    this.#disk = disk;
  }

  entry(path: string): FileEntry {
    const entry = this.#find(path);
    if (!entry) throw new FileError('ENOENT', path);
    return entry;
  }

  exists(path: string): boolean {
    return !failureOf(() => this.entry(path));
  }

  stat(path: string): FileStatus {
    const { text, mode, modified } = this.entry(path);
    const size = text === undefined ? BLOCK : sizeOf(text + this.#disk.added(path));
    return { directory: text === undefined, mode, size, modified };
  }

  read(path: string): string {
    const { text } = this.#allowed(this.entry(path), READ, path);
    if (text === undefined) throw new FileError('EISDIR', path);
    return text + this.#disk.added(path);
  }

  /** The text of a file, or none if this user cannot read one there. */
  peek(path: string): string | undefined {
    return failureOf(() => this.read(path)) ? undefined : this.read(path);
  }

  list(path: string): string[] {
    if (this.#allowed(this.entry(path), READ, path).text !== undefined) throw new FileError('ENOTDIR', path);
    return treeOf(this.#system, path)
      .filter((other) => other !== path && parentOf(other) === path)
      .map(nameOf);
  }

  write(path: string, text: string, mode = 0o644): void {
    const old = this.#find(path);
    if (old && old.text === undefined) throw new FileError('EISDIR', path);
    const entry = old ? this.#allowed(old, WRITE, path) : this.#fresh(path, mode);
    // As on ext4, root has a reserve that is enough for text.
    const needed = this.#user === 'root' ? bulkOf(text) - bulkOf(entry.text) : sizeOf(text) - sizeOf(entry.text ?? '');
    if (needed > 0 && needed > this.#disk.free()) throw new FileError('ENOSPC', path);
    this.#disk.replaced(path, false);
    this.#system.files[path] = { ...entry, text, modified: this.#disk.now() };
  }

  makeDirectory(path: string, mode = 0o755): void {
    if (this.#find(path)) throw new FileError('EEXIST', path);
    this.#system.files[path] = this.#fresh(path, mode);
  }

  /** As `mkdir -p`. */
  ensureDirectory(path: string): void {
    if (this.exists(path)) return;
    if (!isRoot(path)) this.ensureDirectory(parentOf(path));
    this.makeDirectory(path);
  }

  remove(path: string): void {
    this.#mayUnlink(path);
    if (treeOf(this.#system, path).length > 1) throw new FileError('ENOTEMPTY', path);
    this.#disk.replaced(path, true);
    delete this.#system.files[path];
  }

  removeTree(top: string): void {
    for (const path of treeOf(this.#system, top).reverse()) this.remove(path);
  }

  rename(from: string, to: string): void {
    this.#mayUnlink(from);
    if (to === from) return;
    if (to.startsWith(joined(from, ''))) throw new FileError('EPERM', to);
    this.#fresh(to, 0);
    if (this.#find(to)) this.remove(to);
    const { files } = this.#system;
    for (const path of treeOf(this.#system, from)) {
      files[to + path.slice(from.length)] = files[path] as FileEntry;
      delete files[path];
    }
  }

  chmod(path: string, mode: number): void {
    const entry = this.entry(path);
    if (this.#user !== 'root' && this.#user !== entry.owner) throw new FileError('EPERM', path);
    this.#system.files[path] = { ...entry, mode: mode & 0o7777 };
  }

  chown(path: string, owner?: string, group?: string): void {
    const entry = this.entry(path);
    const wanted = { owner: owner ?? entry.owner, group: group ?? entry.group };
    const own = entry.owner === this.#user && wanted.owner === this.#user;
    if (this.#user !== 'root' && !(own && groupsOf(this.#user).includes(wanted.group)))
      throw new FileError('EPERM', path);
    this.#system.files[path] = { ...entry, ...wanted };
  }

  #find(path: string): FileEntry | undefined {
    if (!isRoot(path)) this.#directoryOf(path);
    return Object.hasOwn(this.#system.files, path) ? this.#system.files[path] : undefined;
  }

  #directoryOf(path: string): FileEntry {
    let directory: FileEntry | undefined;
    const failure = failureOf(() => {
      directory = this.#find(parentOf(path));
    });
    if (!directory) throw new FileError(failure ?? 'ENOENT', path);
    if (directory.text !== undefined) throw new FileError('ENOTDIR', path);
    return this.#allowed(directory, ENTER, path);
  }

  #fresh(path: string, mode: number): FileEntry {
    if (isRoot(path)) throw new FileError('ENOENT', path);
    const directory = this.#allowed(this.#directoryOf(path), WRITE, path);
    const group = directory.mode & SETGID ? directory.group : this.#user;
    return { owner: this.#user, group, mode, modified: this.#disk.now() };
  }

  #mayUnlink(path: string): void {
    this.entry(path);
    if (isRoot(path)) throw new FileError('EPERM', path);
    this.#allowed(this.#directoryOf(path), WRITE, path);
  }

  #allowed(entry: FileEntry, access: number, path: string): FileEntry {
    const shift = entry.owner === this.#user ? 6 : groupsOf(this.#user).includes(entry.group) ? 3 : 0;
    if (this.#user !== 'root' && !((entry.mode >> shift) & access)) throw new FileError('EACCES', path);
    return entry;
  }
}

/** Does something with files, and gives the reason if that fails. */
export function failureOf(action: () => unknown): FileError['code'] | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof FileError) return error.code;
    throw error;
  }
}
