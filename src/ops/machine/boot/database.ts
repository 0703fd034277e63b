// A node's data directory. Its files stand for a database that the broker holds, and one of them says which.
import type { Computer } from '../computer.ts';
import { type Filesystem, failureOf } from '../files.ts';
import type { BootConsole } from './console.ts';
import { dataUnwritable, diskFull, noDataDirectory } from './failures.ts';
import type { Layout } from './layout.ts';

const MARK = /^\[database (\w+), which the model holds\]$/m;

const raDirectoryOf = ({ dataDirectory, name }: Layout): string => `${dataDirectory}/coordination/${name}`;
const walOf = (layout: Layout): string => `${raDirectoryOf(layout)}/0000000000000001.wal`;

export const featureFlagsFileOf = ({ dataBase, name }: Layout): string => `${dataBase}/${name}-feature_flags`;

/** The database that is in the directory, if there is one. Throws a `BootFailure` unless it can write there. */
export function openDatabase(files: Filesystem, layout: Layout, console: BootConsole): string | undefined {
  const directory = raDirectoryOf(layout);
  if (failureOf(() => files.ensureDirectory(directory))) {
    console.log('error', `Failed to create Ra data directory at '${directory}', file system operation error: enoent`);
    throw noDataDirectory();
  }
  for (const path of [`${directory}/names.dets`, walOf(layout)])
    if (failureOf(() => files.write(path, files.peek(path) ?? ''))) throw dataUnwritable(path);
  // Each boot begins a new log file.
  const next = walOf(layout).replace('1.wal', '2.wal');
  const failure = failureOf(() => files.write(next, 'RAWA'));
  failureOf(() => files.remove(next));
  if (failure) throw failure === 'ENOSPC' ? diskFull() : dataUnwritable(next);
  return MARK.exec(files.peek(walOf(layout)) ?? '')?.[1];
}

export function createDatabase(computer: Computer, files: Filesystem, layout: Layout): string {
  const database = computer.randomHex(8);
  if (failureOf(() => files.write(walOf(layout), `[database ${database}, which the model holds]\n`))) throw diskFull();
  failureOf(() => files.write(featureFlagsFileOf(layout), '[khepri_db].\n'));
  return database;
}
