// A large sketch runs without what no actor and no intervention can reach, which changes nothing that happens.
import type { PlainTable } from '../../broker/index.ts';
import { DEAD_LETTER_KEYS, FORWARDING } from './renaming.ts';
import type { Binding, Sketch } from './sketch.ts';
import { onStage, stageVhost, surroundings } from './staging.ts';

/** Up to this many exchanges, queues and bindings, all are declared. */
const RUN_WHOLE = 2_000;

const sizeOf = ({ exchanges, queues, bindings }: Sketch): number => exchanges.length + queues.length + bindings.length;

/** Vhosts cannot reach each other, so the actors of those that are not on the stage rest. */
export const withStageActors = (sketch: Sketch): Sketch => ({
  ...sketch,
  actors: sketch.actors.filter(onStage(sketch)),
});

/** For code that may not run. A program never starts, and stands where the settings that it replaced put it. */
export const withProgramsWaiting = (sketch: Sketch): Sketch => ({
  ...sketch,
  actors: sketch.actors.map((actor) => {
    if (actor.kind !== 'program') return actor;
    return { ...(actor.was ?? actor), name: actor.name, vhost: actor.vhost, startAt: Number.MAX_SAFE_INTEGER };
  }),
});

export function runningPart(whole: Sketch): Sketch {
  const sketch = withStageActors(whole);
  // There is no telling what a program will name.
  if (sizeOf(sketch) <= RUN_WHOLE || sketch.actors.some(({ kind }) => kind === 'program')) return sketch;
  const vhost = stageVhost(sketch);
  const here = <Item extends { vhost: string }>(items: readonly Item[]): Item[] =>
    items.filter((item) => item.vhost === vhost);
  const [exchanges, queues, bindings] = [here(sketch.exchanges), here(sketch.queues), here(sketch.bindings)];
  const onward = Map.groupBy(bindings, ({ source }) => source);
  const declared = Map.groupBy([...exchanges, ...queues], ({ name }) => name);

  // A name stands for both the exchange and the queue that may have it, since the default exchange takes it as a key.
  const reached = new Set([
    ...stringsIn([sketch.actors, sketch.history]),
    ...here(sketch.policies).flatMap(({ definition }) => forwardsTo(definition)),
  ]);
  for (const name of reached) {
    for (const { destination } of onward.get(name) ?? []) reached.add(destination);
    for (const item of declared.get(name) ?? []) for (const next of forwardsTo(item.arguments)) reached.add(next);
  }

  const near = surroundings(sketch);
  const isKept = (binding: Binding): boolean => reached.has(binding.source) || near.bindings.includes(binding);
  return {
    ...sketch,
    exchanges: exchanges.filter(({ name }) => reached.has(name) || near.exchange.has(name)),
    queues: queues.filter(({ name }) => reached.has(name) || near.queue.has(name)),
    bindings: bindings.filter(isKept),
  };
}

const NAMING = [...FORWARDING, ...DEAD_LETTER_KEYS];

const forwardsTo = (table: PlainTable): string[] =>
  NAMING.map((key) => table[key]).filter((name) => typeof name === 'string');

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : typeof value === 'object' && value
      ? Object.values(value).flatMap(stringsIn)
      : [];
