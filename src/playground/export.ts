// A topology as a file that RabbitMQ imports, and as a program that declares it. Both hold only what the broker took.
import type { PlainTable } from '../../broker/index.ts';
import { isBuiltIn } from '../ops/definitions/effects.ts';
import { definitionsOf } from '../ops/definitions/export.ts';
import { literal } from './literal.ts';
import { modelOf } from './model.ts';
import type { Topology } from './sketch.ts';

/** It has no users: importing one with no password would lock that user out of the real broker. */
function exportable(topology: Topology) {
  const { list } = modelOf(topology).broker.admin;
  const own = <Row extends { name: string }>(rows: Row[]): Row[] => rows.filter(({ name }) => !isBuiltIn(name));
  const { vhosts, parameters, policies, ...all } = definitionsOf(list, own(list.exchanges()), own(list.queues()));
  const { exchanges, queues, bindings } = all;
  const used = new Set([parameters, policies, exchanges, queues, bindings].flat().map(({ vhost }) => vhost));
  for (const { name } of topology.vhosts) used.add(name);
  return {
    vhosts: vhosts.filter(({ name }) => used.has(name)),
    parameters: parameters.flatMap((each) => accepted(each.value).map((value) => ({ ...each, value }))),
    policies: policies.flatMap((each) => accepted(each)),
    exchanges,
    queues,
    bindings,
  };
}

/**
 * RabbitMQ 4 refuses the keys of mirroring, and a policy with no key. Those of plugins stay, though the model lacks
 * them: without them, importing the policy over the real one would turn off federation.
 */
function accepted<Policy extends { definition: PlainTable }>(policy: Policy): Policy[] {
  const settings = Object.entries(policy.definition).filter(([key]) => !key.startsWith('ha-'));
  return settings.length > 0 ? [{ ...policy, definition: Object.fromEntries(settings) }] : [];
}

export const definitionsFile = (topology: Topology): string => `${JSON.stringify(exportable(topology), null, 2)}\n`;

const unlessEmpty = (table: PlainTable): PlainTable | undefined => (Object.keys(table).length > 0 ? table : undefined);

const call = (method: string, ...args: unknown[]): string =>
  `  await channel.${method}(${args
    .filter((arg) => arg !== undefined)
    .map(literal)
    .join(', ')});`;

const PREAMBLE = `import amqp from 'amqplib';

async function declareIn(vhost, declare) {
  const url = new URL(process.env.AMQP_URL ?? 'amqp://localhost');
  url.pathname = '/' + encodeURIComponent(vhost);
  const connection = await amqp.connect(url.href);
  await declare(await connection.createChannel());
  await connection.close();
}
`;

export function declaringCode(topology: Topology): string {
  const { vhosts, parameters, policies, exchanges, queues, bindings } = exportable(topology);
  const lines = [
    ...exchanges.map(({ vhost, name, type, durable, auto_delete: autoDelete, internal, arguments: args }) => {
      const options = { durable, autoDelete: autoDelete || undefined, internal, arguments: unlessEmpty(args) };
      return { vhost, line: call('assertExchange', name, type, options) };
    }),
    ...queues.map(({ vhost, name, durable, auto_delete: autoDelete, arguments: args }) => ({
      vhost,
      line: call('assertQueue', name, { durable, autoDelete: autoDelete || undefined, arguments: unlessEmpty(args) }),
    })),
    ...bindings.map(({ vhost, source, destination, destination_type: to, routing_key: key, arguments: args }) => ({
      vhost,
      line: call(to === 'queue' ? 'bindQueue' : 'bindExchange', destination, source, key, unlessEmpty(args)),
    })),
  ];
  const blocks = [...Map.groupBy(lines, ({ vhost }) => vhost)].map(
    ([vhost, own]) =>
      `await declareIn(${literal(vhost)}, async (channel) => {\n${own.map(({ line }) => line).join('\n')}\n});\n`,
  );
  const beyondAmqp = [
    ...vhosts.filter(({ name }) => name !== '/').map(({ name }) => `//   vhost ${literal(name)}\n`),
    ...[...policies, ...parameters].map(({ vhost, name }) => `//   policy ${literal(name)} in ${literal(vhost)}\n`),
  ];
  const caveat = `// AMQP cannot create these. Import definitions.json for them first.\n${beyondAmqp.join('')}`;
  return [...(beyondAmqp.length > 0 ? [caveat] : []), PREAMBLE, ...blocks].join('\n');
}
