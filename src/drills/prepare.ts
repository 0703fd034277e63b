// Makes a drill ready for a worker. This runs in Node.
import { exportsOf } from '../sandbox/exports.ts';
import { diceOf } from './dice.ts';
import { causeOf, type Drill } from './drill.ts';
import type { DrillSource } from './protocol.ts';
import { Reader } from './reader.ts';
import { Releases, rulesOf } from './releases.ts';

/** Seeds choose among a few names and thresholds. One whose text none of these has still opens, with the parsers. */
const SEEDS_READ = 300;

/** Reads the programs, rules and graphs of one seed's incident, for as long as the learner changes nothing. */
export function readSeed(reader: Reader, drill: Drill, files: DrillSource['files'], seed: number): void {
  const setting = drill.build({ cause: causeOf(drill, seed), dice: diceOf(seed), is: () => false });
  const { alert, betterAlert, graphs, deploys = [], fleet } = setting;
  for (const rule of [alert, betterAlert]) reader.rules(rulesOf(rule));
  for (const expr of Object.values(graphs).flatMap(({ lines }) => Object.values(lines))) reader.expression(expr);
  const releases = new Releases(setting, files);
  for (const { at, change } of deploys) if (at >= 0) releases.add({ type: 'patch', change }, at, false);
  for (const release of Object.keys(fleet).flatMap((service) => releases.of(service))) reader.programs(release.files);
}

export function prepareDrill(script: string, files: DrillSource['files']): DrillSource {
  const drill = exportsOf<Drill>(script).default;
  if (!drill) throw new Error('drill.ts must export its drill as the default.');
  const reader = new Reader();
  for (let seed = 0; seed < SEEDS_READ; seed++) readSeed(reader, drill, files, seed);
  return { script, files, readings: reader.readings };
}
