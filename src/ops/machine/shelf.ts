// The broker holds one database. When a node boots on another, the one that it had is kept here in case it returns.
import { QueueContents } from '../../sim/queue-contents.ts';
import { exportDefinitions, importDefinitions } from '../definitions/transfer.ts';
import type { Site } from '../site.ts';
import type { Shelved } from './state.ts';

export function shelve(site: Site): Shelved {
  const contents = new QueueContents();
  for (const event of site.events()) contents.apply(event);
  const queues = site.broker.admin.list.queues().map(({ name, vhost }) => {
    return { queue: name, vhost, messages: contents.of(name).ready.map(({ message }) => message) };
  });
  return { definitions: JSON.stringify(exportDefinitions(site)), queues };
}

/** The node must be running, and blank. */
export function unshelve(site: Site, { definitions, queues }: Shelved): void {
  const parsed: { users: { name: string }[] } = JSON.parse(definitions);
  importDefinitions(site, parsed);
  if (!parsed.users.some(({ name }) => name === 'guest')) site.apply({ type: 'delete-user', user: 'guest' });
  for (const stored of queues) site.apply({ type: 'store-messages', ...stored });
}
