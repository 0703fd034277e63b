import type { Site } from '../ops/site.ts';
import { EPOCH } from '../sim/clock.ts';
import type { Effect, Intervention } from '../sim/intervention.ts';
import type { Simulation } from '../sim/simulation.ts';

/** A paused run as tools see it, which notes what they do to it. */
export function siteOf(simulation: Simulation): { site: Site; takeInterventions(): Promise<Intervention[]> } {
  const { broker, clock, network, recorder, statistics } = simulation.world;
  const done: Intervention[] = [];
  let marked = clock.now;
  const apply = (effect: Effect): unknown => {
    const result = simulation.act(effect);
    done.push({ at: clock.now, effect });
    marked = clock.now;
    return result;
  };
  return {
    site: {
      broker,
      node: network.nodes[0],
      statistics: statistics.snapshots,
      now: () => EPOCH + clock.now,
      events: () => recorder.events,
      apply,
      wait: (milliseconds) => simulation.advanceTo(clock.now + milliseconds),
    },
    async takeInterventions() {
      if (clock.now > marked) apply({ type: 'waited' });
      // What the effects set off at this very instant comes before the next line, as it will in the rerun.
      await simulation.advanceTo(clock.now);
      return done.splice(0);
    },
  };
}
