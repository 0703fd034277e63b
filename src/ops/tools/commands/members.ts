// Adding and removing the members of quorum queues, and moving their leaders.
import type { Resizing } from '../../../../broker/index.ts';
import { type ClusterEffect, matcherOf } from '../../../sim/effects/cluster.ts';
import { notModelled } from '../../output.ts';
import type { Call, Command, Commands } from '../command.ts';
import { EXIT, error, Failure, invalid, unfit } from '../failures.ts';
import type { Row } from '../formatters.ts';
import { atom } from '../terms.ts';
import { SETTLE } from './lifecycle.ts';
import { queueNamed } from './queues.ts';

/** An election takes longer than a change of members. */
const HANDOVER = 1000;
const COUNTED = { quorum: 'Number of quorum queues', stream: 'Number of streams' };

function requireMember({ list, flags }: Call, node: string): void {
  if (flags.membership === 'non_voter') throw notModelled('members that do not vote');
  if (!list.nodes().some(({ name }) => name === node)) throw unfit(`node ${node} is not a member of the cluster`);
}

const choiceOf = ({ flags }: Call) => ({
  queuePattern: flags['queue-pattern'] as string | undefined,
  vhostPattern: flags['vhost-pattern'] as string | undefined,
});

function changeMember(type: 'add-member' | 'remove-member', refusal: string): Command['run'] {
  return async (call) => {
    const {
      site,
      cluster,
      args: [name, member],
      vhost,
      node,
    } = call;
    const queue = queueNamed(call);
    if (!queue) throw new Failure(`queue '${name}' was not found in virtual host '${vhost}'`, EXIT.data);
    if (queue.type !== 'quorum') throw error(queue.type === 'classic' ? refusal : 'not_quorum_queue');
    if (cluster.names.includes(member)) site.apply({ type, queue: name, member, vhost, node });
    await site.wait(SETTLE);
  };
}

async function resize({ site, flags }: Call, effect: ClusterEffect): Promise<Row[]> {
  const results = site.apply(effect) as Resizing[];
  await site.wait(SETTLE);
  return results
    .filter(({ refusal }) => refusal || !flags['errors-only'])
    .map(({ vhost, queue, size, refusal }) => ({
      vhost,
      name: queue,
      size,
      result: refusal ? `error: ${refusal}` : 'ok',
    }));
}

export const MEMBERS: Commands = {
  add_member: {
    takes: 'queue node',
    check: (call) => requireMember(call, call.args[1]),
    banner: ({ args: [queue, member] }) => `Adding a replica for queue ${queue} on node ${member}...`,
    run: changeMember('add-member', 'Cannot add members to a classic queue'),
  },

  delete_member: {
    takes: 'queue node',
    banner: ({ args: [queue, member] }) => `Removing a replica of queue ${queue} on node ${member}...`,
    run: changeMember('remove-member', 'Cannot delete members from a classic queue'),
  },

  grow: {
    takes: 'node all|even',
    table: 'table',
    check(call) {
      const [member, strategy] = call.args;
      if (strategy !== 'all' && strategy !== 'even') throw invalid(`"strategy '${strategy}' is not recognised."`);
      requireMember(call, member);
    },
    banner: ({ args: [member, strategy] }) => `Growing ${strategy} quorum queues on ${member}...`,
    run(call) {
      const [member, strategy] = call.args;
      return resize(call, {
        type: 'grow',
        member,
        strategy: strategy as 'all' | 'even',
        ...choiceOf(call),
        node: call.node,
      });
    },
  },

  shrink: {
    takes: 'node',
    table: 'table',
    banner: ({ args: [member] }) => `Shrinking quorum queues on ${member}...`,
    run(call) {
      const [member] = call.args;
      return call.cluster.names.includes(member) ? resize(call, { type: 'shrink', member, node: call.node }) : [];
    },
  },

  rebalance: {
    takes: 'all|quorum|stream',
    table: 'pretty_table',
    check({ args: [kind] }) {
      if (!/^(all|quorum|stream)$/.test(kind))
        throw error(`type ${kind} is not supported. Try one of all, quorum, stream.`);
    },
    banner: ({ args: [kind] }) => `Re-balancing leaders of ${kind} queues...`,
    async run(call) {
      const kind = call.args[0] as 'all' | 'quorum' | 'stream';
      const choice = choiceOf(call);
      call.site.apply({ type: 'rebalance', kind, ...choice, node: call.node });
      await call.site.wait(HANDOVER);
      const matches = matcherOf(choice);
      const queues = call.list
        .queues()
        .filter(
          ({ type, vhost, name }) =>
            (kind === 'all' ? type !== 'classic' : type === kind) && matches({ vhost, queue: name }),
        );
      const columns = Object.entries(COUNTED).filter(([counted]) => queues.some(({ type }) => type === counted));
      return [...Map.groupBy(queues, ({ node }) => node)].map(([node, led]) => ({
        'Node name': atom(node),
        ...Object.fromEntries(
          columns.map(([counted, title]) => [title, led.filter(({ type }) => type === counted).length || '']),
        ),
      }));
    },
  },
};
