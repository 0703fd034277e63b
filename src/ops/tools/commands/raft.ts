// How the members of quorum queues and of the metadata store stand.

import { type MemberStatus, Pattern } from '../../../../broker/index.ts';
import { dependentsOf, membersSeenBy, replicatedQueue } from '../../cluster.ts';
import { failed, passed } from '../checks.ts';
import type { Commands } from '../command.ts';
import { error, noObject } from '../failures.ts';
import type { Row } from '../formatters.ts';
import { atom, tuple } from '../terms.ts';
import { queueNamed } from './queues.ts';

const MACHINE_VERSION = { queue: 7, metadata: 2 };

function statusRow(member: MemberStatus, version: number): Row {
  const known = 'term' in member ? member : undefined;
  const node = atom(member.node);
  return {
    'Node Name': node,
    'Raft State': member.role === 'nodedown' ? tuple(atom('nodedown'), node) : atom(member.role),
    Membership: known ? atom('voter') : '',
    'Last Log Index': known?.lastIndex ?? '',
    'Last Written': known?.lastIndex ?? '',
    'Last Applied': known?.commitIndex ?? '',
    'Commit Index': known?.commitIndex ?? '',
    'Snapshot Index': known?.snapshotIndex ?? '',
    Term: known?.term ?? '',
    'Machine Version': known ? version : '',
  };
}

const statusRows = (members: MemberStatus[], version: number): Row[] =>
  members.toSorted((a, b) => a.node.localeCompare(b.node)).map((member) => statusRow(member, version));

export const RAFT: Commands = {
  quorum_status: {
    takes: 'queue',
    table: 'pretty_table',
    banner: ({ node, args: [queue] }) => `Status of quorum queue ${queue} on node ${node} ...`,
    run(call) {
      const queue = queueNamed(call);
      if (!queue) throw noObject();
      if (queue.type !== 'quorum')
        throw error(queue.type === 'classic' ? 'Cannot get quorum status of a classic queue' : 'not_quorum_queue');
      return statusRows(call.cluster.raftStatus(queue.name, call), MACHINE_VERSION.queue);
    },
  },

  metadata_store_status: {
    table: 'pretty_table',
    banner: ({ node }) => `Status of metadata store on node ${node} ...`,
    run: ({ cluster, node }) => statusRows(cluster.metadataStatus(node), MACHINE_VERSION.metadata),
  },

  check_for_quorum_queues_without_an_elected_leader: {
    takes: 'word',
    banner: ({ args: [pattern], vhost, flags }) =>
      `Checking leader replicas of quorum queues matching '${pattern}' in ${flags['across-all-vhosts'] ? 'all vhosts' : `vhost ${vhost}`} ...`,
    run(call) {
      const { list, cluster, node, flags } = call;
      const pattern = new Pattern(call.args[0]);
      const queues = list
        .queues(flags['across-all-vhosts'] ? undefined : call.vhost)
        .filter(
          ({ type, name, vhost }) =>
            type === 'quorum' && pattern.matches(name) && !cluster.locate(name, { node, vhost }).answers,
        )
        .map(replicatedQueue);
      if (queues.length === 0)
        return passed(call, `Node ${node} reported all quorum queue as having responsive leader replicas`);
      const lines = queues.map(
        ({ readable_name }) =>
          `${readable_name} does not have an elected leader replica or the replica was unresponsive`,
      );
      const message = `Node ${node} reported quorum queues with a missing (not elected) or unresponsive leader replica`;
      throw failed(call, lines.join('\n'), { message, queues });
    },
  },

  check_if_node_is_quorum_critical: {
    banner: ({ node }) => `Checking if node ${node} is critical for quorum of any queues/streams ...`,
    run(call) {
      const { site, node } = call;
      if (membersSeenBy(site.broker, node).length === 1)
        return passed(call, `Node ${node} seems to be the only one in a single node cluster, the check does not apply`);
      const queues = dependentsOf(site.broker, node);
      if (queues.length === 0) return passed(call, `Node ${node} reported no queues/streams with minimum quorum`);
      const lines = queues.map(({ readable_name }) => `${readable_name} will become unavailable if node ${node} stops`);
      throw failed(call, lines.join('\n'), {
        message: `Node ${node} reported local queues with minimum online quorum`,
        queues,
      });
    },
  },
};
