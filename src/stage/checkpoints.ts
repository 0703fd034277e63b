// A scene only plays forwards, so a long trace keeps copies of it along the way, for a scrub to start from.
import type { Trace } from '../sim/trace.ts';
import { Scene } from './scene.ts';

/** In events. A large run's are tallies, each of which is many events' work. */
const strideOf = ({ large }: Trace): number => (large ? 200 : 1_000);

const kept = new WeakMap<Trace, Scene[]>();

/** The scene after `count` events. `previous` is played on if that is the shortest way there. */
export function sceneAfter(trace: Trace, count: number, previous?: Scene): Scene {
  const checkpoints = kept.get(trace) ?? checkpointsOf(trace);
  const stride = strideOf(trace);
  const nearest = checkpoints[Math.floor(count / stride)] as Scene;
  const onTheWay = previous?.trace === trace && previous.played <= count && count - previous.played < stride;
  const scene = onTheWay ? previous : copyOf(nearest, trace);
  scene.playTo(count);
  return scene;
}

function checkpointsOf(trace: Trace): Scene[] {
  const [scene, checkpoints] = [new Scene(trace), [] as Scene[]];
  for (let count = 0; count <= trace.events.length; count += strideOf(trace)) {
    scene.playTo(count);
    checkpoints.push(copyOf(scene, trace));
  }
  kept.set(trace, checkpoints);
  return checkpoints;
}

/** It shares the trace, and the items of lists, which never change. It cannot see `#` fields, so a scene has none. */
function copyOf<Value>(value: Value, trace: Trace): Value {
  if (typeof value !== 'object' || !value || Object.is(value, trace)) return value;
  if (Array.isArray(value)) return value.map((item) => (Array.isArray(item) ? [...item] : item)) as Value;
  if (value instanceof Set) return new Set(value) as Value;
  const copies = <Key>(entries: [Key, unknown][]) => entries.map(([key, each]) => [key, copyOf(each, trace)] as const);
  if (value instanceof Map) return new Map(copies([...value])) as Value;
  return Object.assign(Object.create(Object.getPrototypeOf(value)), Object.fromEntries(copies(Object.entries(value))));
}
