// A sketch's actors, as the simulation takes them.
import { randomStream } from '../sim/random.ts';
import type { ActorSpec, ConsumerSpec, Outgoing, PublisherSpec } from '../sim/scenario.ts';
import { USUAL } from './fresh.ts';
import type { Actor, Consumer, Draft, Producer, Sketch } from './sketch.ts';

/** `model` is the lesson's actor that it began as. */
export function actorOf(actor: Actor, sketch: Sketch, model: ActorSpec | undefined): ActorSpec {
  if (actor.kind === 'program') return actor;
  const random = randomStream(`${sketch.seed} ${actor.name}`);
  // The gaps between events that come at random, about that far apart.
  const varied = (mean: number) => (actor.uneven ? () => -mean * Math.log(1 - random()) : mean);
  const nodes = actor.nodes ?? (model ? [sketch.nodes[0]] : sketch.nodes);
  return actor.kind === 'publisher'
    ? { ...publisherOf(actor, varied, model?.kind === 'publisher' ? model : undefined), nodes }
    : { ...consumerOf(actor, varied, model?.kind === 'consumer' ? model : undefined), nodes };
}

type Varied = (mean: number) => number | (() => number);

function publisherOf(
  { keys, every, message, ...rest }: Producer,
  varied: Varied,
  model?: PublisherSpec,
): PublisherSpec {
  return {
    ...rest,
    key: keys,
    every: every === undefined && model ? model.every : varied(every ?? USUAL.every),
    message: message === undefined && model ? model.message : (nth) => numbered(message ?? USUAL.message, nth),
  };
}

function numbered(draft: Draft, nth: number): Outgoing {
  const fill = (text: string): string => text.replaceAll('{n}', String(nth));
  return {
    ...draft,
    body: fill(draft.body),
    ...(draft.messageId !== undefined && { messageId: fill(draft.messageId) }),
  };
}

function consumerOf({ work, settle, ...rest }: Consumer, varied: Varied, model?: ConsumerSpec): ConsumerSpec {
  let deliveries = 0;
  const settles = settle ? () => (++deliveries % settle.nth === 0 ? settle.fate : 'ack') : model?.settle;
  return {
    ...rest,
    work: work === undefined && model ? model.work : varied(work ?? USUAL.work),
    ...(settles && { settle: settles }),
  };
}
