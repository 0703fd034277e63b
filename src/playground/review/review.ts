// What would lose messages in a topology, or stop an upgrade. Effective settings and routes are the broker's answers.
import { rollup } from 'd3-array';
import { wordsOf } from '../../../broker/index.ts';
import { omissionOf } from '../../ops/definitions/load.ts';
import { atlasOf, type ExchangePlace, isInUse, type QueuePlace, type Region } from '../atlas.ts';
import { modelOf, perTopology } from '../model.ts';
import type { Policy, Sketch } from '../sketch.ts';
import { followDeadLetters, shedsByItself } from './dead-letters.ts';
import { addressOf, type Finding, TOPICS } from './findings.ts';

export const review = perTopology((sketch: Sketch): Finding[] => {
  const policies = Map.groupBy(sketch.policies, ({ vhost }) => vhost);
  const findings = [...atlasOf(sketch).values()].flatMap((region) => [
    ...[...region.exchange.values()].flatMap((exchange) => [...aboutExchange(region, exchange)]),
    ...[...region.queue.values()].flatMap((queue) => [...aboutQueue(region, queue)]),
    ...followDeadLetters(region),
    ...aboutPolicies(region, policies.get(region.vhost) ?? []),
  ]);
  const order = Object.keys(TOPICS);
  return [...refusals(sketch), ...findings.filter(isNoArtefactOf(sketch))].sort(
    (a, b) => order.indexOf(a.topic) - order.indexOf(b.topic),
  );
});

function refusals(sketch: Sketch): Finding[] {
  return modelOf(sketch).refused.map(({ effect, reason }): Finding => {
    const left = omissionOf(effect, reason);
    const { vhost, kind } = left;
    if (kind === 'binding') return { topic: 'refused', about: { vhost, kind: 'exchange', name: left.source }, reason };
    return {
      topic: 'refused',
      about: kind === 'permission' ? { vhost, kind: 'vhost', name: vhost } : { vhost, kind, name: left.name },
      reason,
    };
  });
}

/** The real broker has the exchanges and bindings that the import left out, so their lack here is no fault. */
function isNoArtefactOf({ omissions }: Sketch): (finding: Finding) => boolean {
  const partial = new Set(
    omissions.flatMap((left) => {
      if (left.kind === 'exchange') return JSON.stringify([left.vhost, left.name]);
      return left.kind === 'binding' ? JSON.stringify([left.vhost, left.source]) : [];
    }),
  );
  return (finding) => {
    const { vhost, name } = finding.about;
    const exchange = 'exchange' in finding ? finding.exchange : finding.topic === 'unbound-exchange' ? name : undefined;
    return !partial.has(JSON.stringify([vhost, exchange]));
  };
}

function* aboutExchange(region: Region, place: ExchangePlace): Generator<Finding> {
  const about = addressOf(place);
  if (place.name === '') return;
  const alternate = region.inspection.alternate(place.name);
  const inUse = isInUse(place);
  if (inUse && alternate !== undefined && !region.exchange.has(alternate))
    yield { topic: 'missing-alternate', about, exchange: alternate };
  if (inUse && place.outgoing.length === 0) yield { topic: 'unbound-exchange', about };
  if (place.row.type !== 'direct') return;
  for (const link of place.outgoing) {
    if (link.kind === 'binding' && wordsOf(link.binding.key).some((word) => word === '*' || word === '#'))
      yield { topic: 'wildcard-in-direct', about, key: link.binding.key, destination: link.to.name };
  }
}

function* aboutQueue(region: Region, place: QueuePlace): Generator<Finding> {
  const about = addressOf(place);
  const { durable, delivery_limit: limit, arguments: args } = place.row;
  const { deadLetterExchange: exchange } = region.inspection.settings(place.name);
  if (exchange !== undefined && !region.exchange.has(exchange))
    yield { topic: 'missing-dead-letter-exchange', about, exchange };
  if (exchange === undefined && limit !== null) yield { topic: 'drops-poison', about, limit };
  if (exchange === undefined && shedsByItself(region, place)) yield { topic: 'drops-at-limit', about };
  // The model is of 4.2. These three are what 4.3 refuses as it is shipped.
  if (!durable) yield { topic: 'transient-queue', about };
  if (args['x-queue-version'] === 1) yield { topic: 'retired-argument', about, argument: 'x-queue-version: 1' };
  if ('x-queue-master-locator' in args) yield { topic: 'retired-argument', about, argument: 'x-queue-master-locator' };
}

function aboutPolicies({ vhost, queue, exchange }: Region, policies: Policy[]): Finding[] {
  const rows = [...queue.values()].map(({ row }) => row);
  const count = (names: (string | null)[]) =>
    rollup(
      names,
      ({ length }) => length,
      (name) => name,
    );
  const queuesOf = {
    ordinary: count(rows.map((row) => row.policy)),
    operator: count(rows.map((row) => row.operator_policy)),
  };
  const onExchanges = new Set([...exchange.values()].map(({ row }) => row.policy));
  return policies.flatMap(({ name, operator, definition }): Finding[] => {
    const about = { vhost, kind: 'policy', name } as const;
    const queues = queuesOf[operator ? 'operator' : 'ordinary'].get(name) ?? 0;
    if ('ha-mode' in definition) return [{ topic: 'mirroring', about, queues }];
    return queues > 0 || (!operator && onExchanges.has(name)) ? [] : [{ topic: 'idle-policy', about }];
  });
}
