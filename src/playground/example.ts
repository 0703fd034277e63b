import { blankSketch, type Consumer, DECLARED, type Queue, type Sketch } from './sketch.ts';

const vhost = '/';
const supervised = { vhost, restartAfter: 1_000 };

const queue = (name: string, args = {}): Queue => ({ ...DECLARED, name, arguments: args });

const consumer = (name: string, from: string, work: number): Consumer => ({
  ...supervised,
  kind: 'consumer',
  name,
  queue: from,
  prefetch: 1,
  work,
});

/** What the playground opens on: a shop whose mailer cannot quite keep up. */
export const exampleSketch = (name: string): Sketch => ({
  ...blankSketch(name),
  exchanges: [{ ...DECLARED, name: 'orders', type: 'topic', internal: false }],
  queues: [queue('shipping', { 'x-queue-type': 'quorum' }), queue('emails', { 'x-max-length': 5 })],
  bindings: [
    { vhost, source: 'orders', destination: 'shipping', to: 'queue', key: 'order.paid', arguments: {} },
    { vhost, source: 'orders', destination: 'emails', to: 'queue', key: 'order.*', arguments: {} },
  ],
  actors: [
    {
      ...supervised,
      kind: 'publisher',
      name: 'checkout',
      exchange: 'orders',
      keys: ['order.paid', 'order.placed'],
      every: 500,
      message: { body: '{"order":{n}}' },
    },
    consumer('warehouse', 'shipping', 700),
    consumer('mailer', 'emails', 900),
  ],
});
