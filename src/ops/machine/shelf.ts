// The broker holds one database. When a node boots on another, the one that it had is kept here in case it returns.

import { QueueContents } from '../../sim/queue-contents.ts';
import { allDefinitions } from '../definitions/export.ts';
import { importDefinitions } from '../definitions/import.ts';
import { jsonText } from '../json.ts';
import type { Site } from '../site.ts';
import type { Shelved } from './state.ts';

export function shelve(site: Site): Shelved {
  const { list } = site.broker.admin;
  const queues = list.vhosts().flatMap(({ name: vhost }) => {
    const contents = new QueueContents();
    for (const event of site.events()) if ('vhost' in event && event.vhost === vhost) contents.apply(event);
    return list
      .queues(vhost)
      .map(({ name }) => ({ queue: name, vhost, messages: contents.of(name).ready.map(({ message }) => message) }));
  });
  return { definitions: jsonText(allDefinitions(list)), queues };
}

/** The node must be running, and blank. */
export function unshelve(site: Site, { definitions, queues }: Shelved): void {
  const kept: ReturnType<typeof allDefinitions> = JSON.parse(definitions);
  importDefinitions(site, kept);
  // A blank database has these three, which the old one may not.
  if (!kept.permissions.some(({ user, vhost }) => user === 'guest' && vhost === '/'))
    site.apply({ type: 'clear-permissions', user: 'guest' });
  if (!kept.users.some(({ name }) => name === 'guest')) site.apply({ type: 'delete-user', user: 'guest' });
  if (!kept.vhosts.some(({ name }) => name === '/')) site.apply({ type: 'delete-vhost', vhost: '/' });
  for (const stored of queues) site.apply({ type: 'store-messages', ...stored });
}
