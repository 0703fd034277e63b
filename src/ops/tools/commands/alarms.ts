import type { NodeInfo } from '../../../../broker/index.ts';
import { failed, passed } from '../checks.ts';
import type { Call, Commands } from '../command.ts';

type Alarm = NodeInfo['alarms'][number];

/** All that the node knows of, its peers' too. */
export const alarmsOf = ({ cluster, node }: Call): Alarm[] =>
  cluster.node(node).alarms.toSorted((a, b) => a.resource.localeCompare(b.resource));

export const alarmLines = (alarms: Alarm[]): string[] =>
  alarms.map(({ node, resource }) => `${resource === 'memory' ? 'Memory' : 'Free disk space'} alarm on node ${node}`);

export const alarmsAsJson = (alarms: Alarm[]): object[] =>
  alarms.map((alarm) => ({ type: 'resource_limit', ...alarm }));

function report(call: Call) {
  const alarms = alarmsOf(call);
  const [local, global] = [true, false].map((own) =>
    alarmLines(alarms.filter(({ node }) => (node === call.node) === own)),
  );
  return { text: alarmLines(alarms).join('\n'), json: { global, local, message: `Node ${call.node} reported alarms` } };
}

const allClear = (node: string): string => `Node ${node} reported no alarms, local or clusterwide`;
const askingLocal = ({ node }: Call): string => `Asking node ${node} to report any local resource alarms ...`;

export const ALARMS: Commands = {
  alarms: {
    banner: ({ node }) => `Asking node ${node} to report any known resource alarms ...`,
    run(call) {
      const { text, json } = report(call);
      const { node } = call;
      return text
        ? { text, json: { ...json, result: 'ok' } }
        : { text: allClear(node), json: { alarms: [], node, result: 'ok' } };
    },
  },

  check_alarms: {
    banner: askingLocal,
    run(call) {
      const { text, json } = report(call);
      if (text) throw failed(call, text, json);
      return passed(call, allClear(call.node));
    },
  },

  check_local_alarms: {
    banner: askingLocal,
    run(call) {
      const { local = [] } = report(call).json;
      if (local.length === 0) return passed(call, `Node ${call.node} reported no local alarms`);
      throw failed(call, ['Error:', ...local].join('\n'), {
        local,
        message: `Node ${call.node} reported local alarms`,
      });
    },
  },
};
