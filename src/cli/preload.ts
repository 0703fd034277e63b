// `--definitions FILE`.
import { readFileSync, statSync } from 'node:fs';
import type { Broker } from '../../broker/index.ts';
import { omission } from '../lab/words/definitions.ts';
import { counted } from '../lab/words/numbers.ts';
import { plain } from '../lab/words/sentence.ts';
import { type Definitions, DefinitionsError } from '../ops/definitions/file.ts';
import { loadDefinitions } from '../ops/definitions/load.ts';
import { readDefinitions, refuseLargeFile } from '../ops/definitions/text.ts';
import { printable, quit } from './command.ts';

const UNREADABLE: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'It is a folder.',
  EACCES: 'You may not read it.',
};

/** Reads the file, or ends the process with 2. Gives the way to load it, which tells what it did. */
export function readPreload(path: string): (broker: Broker) => string[] {
  let definitions: Definitions;
  try {
    refuseLargeFile(statSync(path).size);
    definitions = readDefinitions(readFileSync(path));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code && !(error instanceof DefinitionsError)) throw error;
    quit(2, printable(`Cannot load ${path}. ${UNREADABLE[code ?? ''] ?? message}`));
  }
  return (broker) => {
    const left = loadDefinitions(definitions, broker);
    const { admin } = broker;
    const { list } = admin;
    // So that the address that is printed works, as far as the file does not say otherwise.
    const guest = definitions.users.findLast(({ name }) => name === 'guest');
    if (!guest?.password && !guest?.password_hash) admin.updateUser('guest', { password: 'guest' });
    if (!guest)
      for (const { name } of list.vhosts())
        admin.setPermissions('guest', { vhost: name, configure: '.*', write: '.*', read: '.*' });
    const counts = [
      counted(list.vhosts().length, 'vhost'),
      counted(list.users().length, 'user'),
      counted(list.queues().length, 'queue'),
    ];
    return [
      `Loaded ${path}. The broker has ${counts.join(', ')}.`,
      ...left.map((each) => `  ${plain(omission(each))}`),
      ...(admin.authenticate('guest', 'guest') ? [] : ['The file gives guest another password.']),
    ].map(printable);
  };
}
