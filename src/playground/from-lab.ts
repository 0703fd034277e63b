// A lesson's lab as a sketch. What is a function there is left out, and stays the lesson's.
import { initialSettings, type Lab, scenarioOf } from '../authoring/lab.ts';
import { exportsOf } from '../sandbox/exports.ts';
import { SEED } from '../sandbox/protocol.ts';
import { type ActorSpec, bindingOf, nodesOf } from '../sim/scenario.ts';
import { type Actor, blankSketch, DECLARED, type Lending, type Sketch, type Visit } from './sketch.ts';

export function sketchOfLab({ script, files: starter, text }: Lending, { origin, files, history }: Visit): Sketch {
  const lab = exportsOf<Lab>(script)[origin.lab] as Lab;
  const scenario = scenarioOf(lab, { ...initialSettings(lab), ...origin.settings });
  const { setup = [], exchanges = {}, queues = {}, bindings = [], duration } = scenario;
  const actors = Object.entries(scenario.actors).map(([name, spec]) => actorFrom(name, spec));
  const mains = actors.flatMap((actor) => (actor.kind === 'program' ? [actor.file] : []));
  const used = [lab.edit, mains, lab.show, lab.imports].flatMap((names) => names ?? []);
  const sketch: Sketch = {
    ...blankSketch(text.title),
    vhosts: setup.flatMap((effect) => (effect.type === 'add-vhost' ? [{ name: effect.vhost }] : [])),
    policies: setup.flatMap((effect) => {
      if (effect.type !== 'set-policy') return [];
      const { name, pattern, definition, vhost = '/', priority = 0, applyTo = 'all', operator = false } = effect;
      return [{ vhost, name, pattern, definition, priority, applyTo, operator }];
    }),
    exchanges: Object.entries(exchanges).map(([name, exchange]) => ({
      name,
      ...DECLARED,
      internal: false,
      ...exchange,
    })),
    queues: Object.entries(queues).map(([name, queue]) => ({ name, ...DECLARED, ...queue })),
    bindings: bindings.map((spec) => ({ vhost: spec.vhost ?? '/', arguments: {}, ...bindingOf(spec) })),
    actors,
    files: Object.fromEntries(used.map((file) => [file, files[file] ?? (starter[file] as string)])),
    nodes: nodesOf(scenario),
    seed: SEED,
    duration,
    history,
    origin,
  };
  // A lab may give `undefined` for what it leaves alone, which JSON has no word for.
  return JSON.parse(JSON.stringify(sketch));
}

function actorFrom(name: string, spec: ActorSpec): Actor {
  const named = { name, role: name, vhost: '/' };
  if (spec.kind === 'program') return { ...named, ...spec };
  if (spec.kind === 'consumer') {
    const { work, settle: _, ...rest } = spec;
    return { ...named, ...rest, ...(typeof work === 'number' && { work }) };
  }
  const { key, every, message: _, ...rest } = spec;
  return { ...named, ...rest, keys: [key].flat(), ...(typeof every === 'number' && { every }) };
}
