import { clusterNameOn, membersSeenBy } from '../../cluster.ts';
import { installationOf } from '../../installation.ts';
import { CATALOGUE } from '../catalogue.ts';
import type { Commands } from '../command.ts';
import { alarmLines, alarmsAsJson, alarmsOf } from './alarms.ts';
import { listenerLine, listenersOn } from './listeners.ts';
import { CORES, orNone, sections } from './status.ts';

const IN_SERVICE = 'not under maintenance';

export const CLUSTER_STATUS: Commands = {
  cluster_status: {
    banner: ({ node }) => `Cluster status of node ${node} ...`,
    run(call) {
      const { site, cluster, node } = call;
      const running = [node, ...cluster.node(node).peers];
      const byNode = <Value>(of: (node: string) => Value): Record<string, Value> =>
        Object.fromEntries(running.map((name) => [name, of(name)]));
      const json = {
        cluster_name: clusterNameOn(site.broker, node),
        cluster_tags: [],
        disk_nodes: membersSeenBy(site.broker, node).sort(),
        ram_nodes: [],
        running_nodes: running.toSorted(),
        versions: byNode((name) => {
          const { rabbitmqVersion, erlangVersion } = installationOf(site, name);
          return { rabbitmq_name: 'RabbitMQ', rabbitmq_version: rabbitmqVersion, erlang_version: erlangVersion };
        }),
        cpu_cores: byNode(() => CORES),
        maintenance_status: byNode(() => IN_SERVICE),
        alarms: alarmsAsJson(alarmsOf(call)),
        // Only Mnesia reported partitions. With Khepri, a node that is cut off is just not running.
        partitions: {},
        listeners: byNode((name) => listenersOn(call, name)),
        feature_flags: CATALOGUE.featureFlags.map((name) => ({ name, state: 'enabled' })),
      };
      const text = sections({
        Basics: [
          `Cluster name: ${json.cluster_name}`,
          `Total CPU cores available cluster-wide: ${CORES * running.length}`,
        ],
        'Cluster Tags': orNone([]),
        'Disk Nodes': json.disk_nodes,
        'Running Nodes': json.running_nodes,
        Versions: Object.entries(json.versions).map(
          ([name, its]) => `${name}: ${its.rabbitmq_name} ${its.rabbitmq_version} on Erlang ${its.erlang_version}`,
        ),
        'CPU Cores': running.map((name) => `Node: ${name}, available CPU cores: ${CORES}`),
        'Maintenance status': running.map((name) => `Node: ${name}, status: ${IN_SERVICE}`),
        Alarms: orNone(alarmLines(alarmsOf(call))),
        'Network Partitions': orNone([]),
        Listeners: Object.values(json.listeners)
          .flat()
          .map((each) => listenerLine(each, `Node: ${each.node}, interface`)),
        'Feature flags': json.feature_flags.map(({ name, state }) => `Flag: ${name}, state: ${state}`),
      });
      return { text, json };
    },
  },
};
