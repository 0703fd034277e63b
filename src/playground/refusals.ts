// Asks the broker what it would say to one thing, on a broker that holds little else.
import { AmqpError, checkConsumerArguments, type QueueKind } from '../../broker/index.ts';
import { add } from './edits.ts';
import { declared } from './model.ts';
import { type Actor, type Binding, blankSketch, type Queue, type Sketch } from './sketch.ts';
import { named, type Thing, vhostOf } from './things.ts';

export const queueTypeOf = ({ vhosts }: Sketch, queue: Queue): QueueKind =>
  (queue.arguments['x-queue-type'] as QueueKind | undefined) ??
  vhosts.find(({ name }) => name === queue.vhost)?.defaultQueueType ??
  'classic';

/** The broker's own words, if it would refuse this thing in this sketch. */
export function whyRefused(sketch: Sketch, thing: Thing): string | undefined {
  if (thing.section === 'actors') return actorRefusal(sketch, thing.item);
  const vhosts = sketch.vhosts.filter(({ name }) => name === vhostOf(thing));
  const around = { ...blankSketch(''), vhosts, ...(thing.section === 'bindings' && endsOf(sketch, thing.item)) };
  return declared(add(around, thing)).refused[0]?.reason;
}

function endsOf({ exchanges, queues }: Sketch, { vhost, source, destination, to }: Binding): Partial<Sketch> {
  return {
    exchanges: [source, ...(to === 'exchange' ? [destination] : [])].flatMap(
      (name) => named(exchanges, vhost, name) ?? [],
    ),
    queues: to === 'queue' ? [named(queues, vhost, destination) ?? []].flat() : [],
  };
}

function actorRefusal(sketch: Sketch, actor: Actor): string | undefined {
  if (actor.kind === 'publisher') {
    const { messageId, correlationId, replyTo, expiration } = actor.message ?? {};
    // Each of these is a short string, as a binding's key is.
    const bindings = [...actor.keys, messageId, correlationId, replyTo, expiration].map(
      (key = ''): Binding => ({
        vhost: '/',
        source: 'amq.direct',
        destination: 'amq.fanout',
        to: 'exchange',
        key,
        arguments: {},
      }),
    );
    return declared({ ...blankSketch(''), bindings }).refused[0]?.reason;
  }
  const queue = actor.kind === 'consumer' && named(sketch.queues, actor.vhost, actor.queue);
  try {
    if (queue) checkConsumerArguments(queue, queueTypeOf(sketch, queue), actor.arguments ?? {});
    return undefined;
  } catch (error) {
    if (error instanceof AmqpError) return error.explanation;
    throw error;
  }
}
