import { notModelled } from '../../output.ts';
import { isQueueKind, splitTags } from '../../settings.ts';
import type { Call, Commands, Reply } from '../command.ts';
import { EXIT, error, noVhost } from '../failures.ts';

export const vhostExists = ({ list }: Call, vhost: string): boolean => list.vhosts().some(({ name }) => name === vhost);

export function requireVhost(call: Call, vhost = call.vhost): string {
  if (!vhostExists(call, vhost)) throw noVhost(vhost);
  return vhost;
}

function setUp(call: Call, vhost: string): Reply {
  const { site, node, flags } = call;
  if (flags['protected-from-deletion']) throw notModelled('protection from deletion');
  const { description, tags, 'default-queue-type': type } = flags as Record<string, string | undefined>;
  // RabbitMQ prints this refusal as if it were a result, and exits with 0.
  if (type !== undefined && !isQueueKind(type)) return `{:error, :invalid_queue_type, "${type}"}`;
  const settings = { description, tags: tags === undefined ? tags : splitTags(tags), defaultQueueType: type };
  site.apply({ type: vhostExists(call, vhost) ? 'update-vhost' : 'add-vhost', vhost, ...settings, node });
}

export const VHOSTS: Commands = {
  add_vhost: {
    takes: 'word',
    banner: ({ args: [vhost] }) => `Adding vhost "${vhost}" ...`,
    run: (call) => (vhostExists(call, call.args[0]) ? undefined : setUp(call, call.args[0])),
  },

  update_vhost_metadata: {
    takes: 'vhost',
    banner: ({ args: [vhost] }) => `Updating metadata of vhost "${vhost}" ...`,
    run: (call) => setUp(call, requireVhost(call, call.args[0])),
  },

  set_vhost_tags: {
    takes: 'vhost word*',
    banner: ({ args: [vhost, ...tags] }) => `Setting tags for virtual host "${vhost}" to [${tags.join(', ')}] ...`,
    run(call) {
      const {
        site,
        node,
        args: [vhost, ...tags],
      } = call;
      if (!vhostExists(call, vhost)) throw error(`Virtual host "${vhost}" does not exist`, EXIT.data);
      site.apply({ type: 'update-vhost', vhost, tags, node });
    },
  },

  delete_vhost: {
    takes: 'vhost',
    banner: ({ args: [vhost] }) => `Deleting vhost "${vhost}" ...`,
    run(call) {
      call.site.apply({ type: 'delete-vhost', vhost: requireVhost(call, call.args[0]), node: call.node });
    },
  },
};
