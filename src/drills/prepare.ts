// Makes a drill ready for a worker. This runs in Node.
import { exportsOf } from '../sandbox/exports.ts';
import { diceOf } from './dice.ts';
import { causeOf, type Drill } from './drill.ts';
import type { DrillSource } from './protocol.ts';
import { Reader } from './reader.ts';
import { Releases, rulesOf } from './releases.ts';

/** Seeds choose among a few names and thresholds. One whose text none of these has still opens, with the parsers. */
const SEEDS_READ = 300;

/** Reads beforehand the programs, rules and graphs of an incident in which the learner has yet to change anything. */
export function prepareDrill(script: string, files: Record<string, string>): DrillSource {
  const drill = exportsOf<Drill>(script).default;
  if (!drill) throw new Error('drill.ts must export its drill as the default.');
  const reader = new Reader();
  for (let seed = 0; seed < SEEDS_READ; seed++) {
    const setting = drill.build({ cause: causeOf(drill, seed), dice: diceOf(seed), is: () => false });
    const { alert, betterAlert, graphs, deploys = [], fleet } = setting;
    for (const rule of [alert, betterAlert]) reader.rules(rulesOf(rule));
    for (const expr of Object.values(graphs).flatMap(({ lines }) => Object.values(lines))) reader.expression(expr);
    const releases = new Releases(setting, files);
    for (const { at, change } of deploys) if (at >= 0) releases.add({ type: 'patch', change }, at, false);
    for (const release of Object.keys(fleet).flatMap((service) => releases.of(service))) reader.programs(release.files);
  }
  return { script, files, readings: reader.readings };
}
