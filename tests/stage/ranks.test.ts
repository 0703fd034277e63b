import { cross, range } from 'd3-array';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from '../../src/stage/layout.ts';
import { PHONE, rank } from '../../src/stage/ranks.ts';
import { edgeId } from '../../src/stage/ways.ts';
import { overlaps } from '../support/stage.ts';

const some = (count, id) => range(count).map((i) => `${id}${i}`);

/** Producers feed one queue, and its replicas call some services. So may the producers, and a job with no broker. */
function systemOf({ producers = 1, replicas, services, producerCalls = 0, jobs = 0 }) {
  const [senders, workers] = [some(producers, 'actor:shop'), some(replicas, 'actor:worker')];
  return graphWith([
    ...cross(senders, ['exchange:', ...some(producerCalls, 'service:web')]),
    ['exchange:', 'queue:orders'],
    ...cross(['queue:orders'], workers),
    ...cross(workers, some(services, 'service:bank')),
    ...cross(some(jobs, 'actor:job'), ['service:runner']),
  ]);
}

function graphWith(ways) {
  const plain = { keys: [], peers: 1, abreast: 1, inner: false, trayless: {}, places: 0 };
  return {
    nodes: [...new Set(ways.flat())].map((id) => ({ ...plain, id, kind: id.split(':')[0], name: id.split(':')[1] })),
    edges: ways.map(([from, to]) => ({ id: edgeId({ from, to }), from, to, keys: [], rows: 0 })),
    omitted: 0,
  };
}

const place = (graph, direction) => layOut(graph, direction, 1000, rank(graph, direction));
const beyond = ([x, y], box) => Math.max(Math.abs(x - box.x) - box.width / 2, Math.abs(y - box.y) - box.height / 2);

test('whatever the replicas and services, nothing overlaps and each edge joins its two ends', () => {
  const systems = fc.record({
    producers: fc.integer({ min: 1, max: 3 }),
    replicas: fc.integer({ min: 1, max: 9 }),
    services: fc.nat(3),
    producerCalls: fc.nat(2),
    jobs: fc.nat(2),
  });
  const property = fc.property(systems, fc.constantFrom('across', 'down'), (system, direction) => {
    const diagram = place(systemOf(system), direction);
    expect(overlaps(diagram, { snug: true })).toEqual([]);
    for (const { id, from, to, curve } of diagram.edges.values()) {
      expect(Math.abs(beyond(curve.at(0), diagram.nodes.get(from))), id).toBeLessThan(1);
      expect(Math.abs(beyond(curve.at(1), diagram.nodes.get(to))), id).toBeLessThan(1);
    }
  });
  return fc.assert(property, { seed: 2027, numRuns: 150 });
});

test.each([5, 8, 13])('%i replicas fit across a phone, and no edge passes behind one', (replicas) => {
  const { viewBox, nodes, edges } = place(systemOf({ replicas, services: 2 }), 'down');
  expect(viewBox[2]).toBeLessThanOrEqual(PHONE);
  const points = [...edges.values()].flatMap(({ curve }) => range(101).map((step) => curve.at(step / 100)));
  expect(Math.min(...cross(points, nodes.values(), beyond))).toBeGreaterThan(-1);
});

test('consumers stay out of the broker when a chain of exchanges is longer than their own way', () => {
  const ways = `actor:p0 exchange:e2, actor:p1 exchange:e2, exchange:e0 exchange:e1, exchange:e1 exchange:e2,
    exchange:e2 exchange:e3, exchange:e2 queue:q0, exchange:e3 queue:q0, exchange:e0 queue:q1, exchange:e2 queue:q1,
    exchange:e3 queue:q2, exchange:e0 queue:q2, exchange:e1 queue:q3, exchange:e2 queue:q4,
    queue:q0 actor:c0, queue:q2 actor:c1, queue:q1 actor:c2, queue:q4 actor:c3`;
  const graph = graphWith(ways.split(/,\s+/).map((way) => way.split(' ')));
  for (const direction of ['across', 'down']) expect(overlaps(place(graph, direction))).toEqual([]);
});
