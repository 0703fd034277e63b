// Makes a lab of a sketch. This file is bundled, and runs in the workers just as a lesson's lab.ts does.
import { initialSettings, type Lab, scenarioOf } from '../authoring/lab.ts';
import { type Large, LIMITS } from '../sim/limits.ts';
import type { ActorSpec, Scenario } from '../sim/scenario.ts';
import { actorOf } from './actors.ts';
import { chartsOf } from './charts.ts';
import { declarationsOf } from './declarations.ts';
import { recast } from './renaming.ts';
import type { Sketch } from './sketch.ts';

/** With more messages than `many`, a run counts its traffic and plays at an even pace. */
const MESSAGES = { many: 1_000, most: 1_000_000 };
const LONGEST_PLAY = 60_000;

/** `lesson` is the lab that the sketch began as. */
export function labOf(sketch: Sketch, lesson?: Lab): Lab {
  const base = lesson && scenarioOf(lesson, { ...initialSettings(lesson), ...sketch.origin?.settings });
  const { nodes, seed, duration } = sketch;
  const lessonVhosts = base?.setup?.flatMap((effect) => (effect.type === 'add-vhost' ? [effect.vhost] : [])) ?? [];
  const nameOf = (role: string): string => sketch.actors.find((actor) => actor.role === role)?.name ?? role;
  const { exchanges: _, queues: __, bindings: ___, ...lent } = { ...base };
  return {
    ...lent,
    nodes,
    seed,
    duration,
    statistics: false,
    large: base?.large ?? largeOf(sketch),
    setup: base?.setup?.filter(({ type }) => type !== 'set-policy') ?? [],
    schedule: base?.schedule?.map((each) => recast(each, nameOf)) ?? [],
    // Who may use a lesson's vhost is part of that lesson.
    declarations: declarationsOf(sketch).filter(
      (effect) =>
        !(effect.type === 'set-permissions' && effect.user === 'guest' && lessonVhosts.includes(effect.vhost ?? '/')),
    ),
    actors: {},
    // Actors count deliveries and draw on chance, so each run has them made afresh.
    vary: () => ({ actors: actorsOf(sketch, base) }),
    controls: {},
    remarks: { codes: [], find: () => undefined },
    goals: {},
    charts: chartsOf(sketch),
  };
}

const actorsOf = (sketch: Sketch, base: Scenario | undefined): Record<string, ActorSpec> =>
  Object.fromEntries(
    sketch.actors.map((actor) => [actor.name, actorOf(actor, sketch, base?.actors[actor.role ?? ''])]),
  );

function largeOf({ actors, duration, history, origin }: Sketch): Large | undefined {
  const lasts = duration + (history.at(-1)?.intervention.at ?? 0);
  // Faults lengthen a run, and must not change how it is played.
  const sentIn = (time: number): number =>
    actors.reduce((sum, actor) => {
      if (actor.kind !== 'publisher' || actor.every === undefined) return sum;
      return sum + Math.min(actor.count ?? Number.POSITIVE_INFINITY, time / actor.every);
    }, 0);
  if (sentIn(duration) <= (origin ? LIMITS.messages : MESSAGES.many)) return undefined;
  return { messages: Math.min(Math.ceil(2 * sentIn(lasts)), MESSAGES.most), playsIn: Math.min(duration, LONGEST_PLAY) };
}
