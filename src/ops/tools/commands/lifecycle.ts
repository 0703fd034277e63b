// Stopping and starting nodes, and changing who is in the cluster.
import { aside, notModelled } from '../../output.ts';
import { type Call, type Commands, requirePositive, timeoutOf } from '../command.ts';
import { EXIT, error, Failure } from '../failures.ts';
import { obstacleTo, requireRuntime, resolveNode } from '../reach.ts';

/** Long enough for a change to pass through Raft. */
export const SETTLE = 100;

/** Lets time pass until it holds. False if `timeout` passes first. */
async function until({ site }: Call, timeout: number, holds: () => boolean): Promise<boolean> {
  const end = site.now() + timeout;
  for (let pause = SETTLE; !holds() && site.now() < end; pause *= 2) await site.wait(Math.min(pause, end - site.now()));
  return holds();
}

async function awaitStartup(call: Call): Promise<void> {
  const { cluster, node } = call;
  const timeout = timeoutOf(call, 300);
  if (await until(call, timeout, () => cluster.node(node).state === 'running')) return;
  throw new Failure(
    `Error: operation await_startup on node ${node} timed out. Timeout value used: ${timeout}`,
    EXIT.temporary,
  );
}

export const LIFECYCLE: Commands = {
  stop_app: {
    needs: 'runtime',
    banner: ({ node }) => `Stopping rabbit application on node ${node} ...`,
    run({ site, node }) {
      site.apply({ type: 'stop-app', node });
    },
  },

  start_app: {
    needs: 'runtime',
    banner: ({ node }) => `Starting node ${node} ...`,
    run({ site, cluster, node }) {
      if (cluster.node(node).state === 'stopped') site.apply({ type: 'start-node', node });
      if (cluster.node(node).state !== 'waiting') return undefined;
      return aside(
        'the real command would hang here. The node finishes booting once a majority of the nodes is up.',
      ).trimEnd();
    },
  },

  stop: {
    needs: 'nothing',
    takes: 'path?',
    banner: ({ node }) => `Stopping and halting node ${node} ...`,
    run({ site, node, flags }) {
      if (flags.idempotent && obstacleTo(site, node)) return `Node ${node} is no longer running`;
      requireRuntime(site, node);
      site.apply({ type: 'stop-node', node });
      return undefined;
    },
  },

  shutdown: {
    needs: 'runtime',
    run({ site, node, flags, installation: { osPid } }) {
      site.apply({ type: 'stop-node', node });
      if (flags.wait === false) return undefined;
      const running = `RabbitMQ node ${node} running at PID ${osPid}`;
      return `Shutting down ${running}\nWaiting for PID ${osPid} to terminate\n${running} successfully shut down`;
    },
  },

  reset: {
    needs: 'stopped',
    banner: ({ node }) => `Resetting node ${node} ...`,
    run({ site, node }) {
      site.apply({ type: 'reset-node', node });
    },
  },

  await_startup: { needs: 'runtime', run: awaitStartup },

  await_online_nodes: {
    takes: 'word',
    check: requirePositive,
    banner: (call) =>
      `Will wait for at least ${call.args[0]} nodes to join the cluster of ${call.node}. Timeout: ${timeoutOf(call, 300) / 1000} seconds.`,
    async run(call) {
      const {
        cluster,
        node,
        args: [count],
      } = call;
      if (await until(call, timeoutOf(call, 300), () => cluster.node(node).peers.length + 1 >= Number(count))) return;
      throw error(`Error: timed out while waiting. Not enough nodes joined ${node}'s cluster.`, EXIT.software);
    },
  },

  join_cluster: {
    needs: 'runtime',
    takes: 'node',
    banner: ({ node, args: [other] }) => `Clustering node ${node} with ${other}`,
    async run({ site, cluster, node, flags, args: [typed] }) {
      const other = resolveNode(site, typed);
      if (other === node) throw error(`Error: cannot cluster node with itself: ${node}`, EXIT.software);
      if (flags.ram) throw error('Error: `ram` node type is unsupported by the khepri database engine', EXIT.software);
      if (obstacleTo(site, other) || cluster.node(node).cutFrom.includes(other))
        throw error('{:aborted_feature_flags_compat_check, {:error, {:erpc, :noconnection}}}');
      if (!cluster.node(other).joined) throw notModelled('a second cluster: join a node that is in the first');
      site.apply({ type: 'join-cluster', member: node, node: other });
      await site.wait(SETTLE);
    },
  },

  forget_cluster_node: {
    needs: 'runtime',
    takes: 'node',
    banner: ({ args: [other] }) => `Removing node ${other} from the cluster`,
    async run({ site, cluster, list, node, flags, args: [member] }) {
      if (flags.offline) throw notModelled('--offline');
      if (!list.nodes().some(({ name }) => name === member))
        throw error('{:not_a_cluster_node, ~c"The node selected is not in the cluster."}');
      if (cluster.node(member).state === 'running')
        throw error(
          `RabbitMQ on node ${member} must be stopped with 'rabbitmqctl -n ${member} stop_app' before it can be removed`,
        );
      site.apply({ type: 'forget-node', member, node });
      await site.wait(SETTLE);
    },
  },
};
