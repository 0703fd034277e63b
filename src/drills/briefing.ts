import type { Sight } from './evidence.ts';
import { sightsOf } from './exhibits.ts';
import type { Briefing } from './protocol.ts';
import type { Session } from './session.ts';

export function briefingOf({ system, opened }: Session): Briefing {
  const { cause, setting, world, drill } = system;
  const { values, alert, packets = false, fleet, changes, tests, graphs } = setting;
  const { nodes } = world.network;
  const clues = Object.entries(setting.clues).map(([name, clue]) => {
    const [lead, ...others] = sightsOf(clue, nodes[0]);
    return { name, step: clue.step, lead: lead as Sight, others };
  });
  const names = {
    causes: [...drill.causes],
    services: Object.keys(fleet),
    changes: Object.keys(changes),
    verdicts: tests.flatMap(({ codes }) => codes),
    graphs: Object.fromEntries(Object.entries(graphs).map(([name, { lines }]) => [name, Object.keys(lines)])),
  };
  return { cause, values, alert, opened, verifyLasts: setting.recurrence.lasts, nodes, packets, clues, names };
}
