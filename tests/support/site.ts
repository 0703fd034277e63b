// A Site on a bare broker, for tools that need no run.
import { TOOLS } from '../../src/ops/tools/index.ts';
import { EPOCH } from '../../src/sim/clock.ts';
import { applyBrokerEffect } from '../../src/sim/effects/apply.ts';
import { createWorld } from '../broker/harness.ts';

/** `files` maps paths to their text. A directory's text is null. */
export function createSite(config = {}, extras = {}) {
  const world = createWorld(config, EPOCH);
  const { broker, events, now } = world;
  const record = events.push.bind(events);
  events.push = (event) => record({ ...event, t: now() - EPOCH });
  const site = {
    broker,
    node: broker.cluster.names[0],
    statistics: [],
    now,
    events: () => events,
    wait: async (milliseconds) => world.pass(milliseconds),
    apply(effect) {
      events.push({ type: 'struck', effect, triggered: false });
      const struck = events.at(-1);
      try {
        return applyBrokerEffect(effect, { broker });
      } catch (error) {
        struck.problem = error.message;
        throw error;
      }
    },
    ...extras,
  };
  const texts = new Map();
  const refuse = (code) => Promise.reject(Object.assign(new Error(code), { code }));
  const files = {
    read: async (path) => texts.get(path) ?? refuse(texts.has(path) ? 'EISDIR' : 'ENOENT'),
    write: async (path, text) => void texts.set(path, text),
  };
  const run = (tool, args, stdin = '') => TOOLS[tool].run({ args, stdin, files }, site);
  return { ...world, site, files: texts, run };
}
