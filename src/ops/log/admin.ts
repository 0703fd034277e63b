// What a node logs of the changes that it was asked to make.
import type { Effect } from '../../sim/intervention.ts';
import { type Line, PROCESS } from './node.ts';

/** `usual` is the node that an effect is asked of if it names none. */
export function adminLines(effect: Effect, node: string, usual: string | undefined): Line[] | undefined {
  const text = textOf(effect);
  const asked = ('node' in effect && effect.node) || usual;
  return text && asked === node ? [['info', PROCESS.operator, text]] : undefined;
}

function textOf(effect: Effect): string | undefined {
  const vhost = `virtual host '${('vhost' in effect && effect.vhost) || '/'}'`;
  const user = 'user' in effect && `user '${effect.user}'`;
  const exchange = 'exchange' in effect && effect.exchange !== undefined ? `on exchange '${effect.exchange}' ` : '';
  switch (effect.type) {
    case 'add-user':
      return `Created ${user}`;
    case 'update-user':
      if (effect.tags) return `Successfully set user tags for ${user} to [${effect.tags}]`;
      return effect.password === null ? `Clearing password for ${user}` : `Successfully changed password for ${user}`;
    case 'delete-user':
      return `Deleted ${user}\nClosing all connections for ${user} because the user is being deleted`;
    case 'add-vhost':
      return `Adding vhost '${effect.vhost}' (description: '${effect.description ?? ''}', tags: [${effect.tags ?? ''}])`;
    case 'delete-vhost':
      return `Deleting vhost '${effect.vhost}'`;
    case 'set-permissions':
      return `Successfully set permissions for ${user} in ${vhost} to '${effect.configure}', '${effect.write}', '${effect.read}'`;
    case 'set-topic-permissions':
      return `Successfully set topic permissions ${exchange}for ${user} in ${vhost} to '${effect.write}', '${effect.read}'`;
    case 'clear-permissions':
      return `Successfully cleared permissions for ${user} in ${vhost}`;
    case 'clear-topic-permissions':
      return `Successfully cleared topic permissions ${exchange}for ${user} in ${vhost}`;
    case 'set-policy':
      return `Successfully set policy '${effect.name}' matching ${effect.applyTo ?? 'all'} names in ${vhost} using pattern '${effect.pattern}'`;
    default:
      return undefined;
  }
}
