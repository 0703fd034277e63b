// Programs for crash-mid-ack that lean on what differs between JavaScript engines.
import { CHANCY_RUN } from './chancy-run.ts';

export const CONNECT =
  "import amqp from 'amqplib'; const ch = await (await amqp.connect('amqp://localhost')).createChannel();";

const worker = (code) => ({ files: { 'worker.ts': code }, interventions: [] });

export const TRIALS = {
  chance: CHANCY_RUN,
  throw: worker('function fail() {\n  throw new RangeError("no luck");\n}\nfail();'),
  rejection: worker('\nPromise.reject(new Error("late"));\nsetTimeout(() => console.log("too late"), 1);'),
  'late handler': worker('const p = Promise.reject(new Error("x"));\nsetTimeout(() => p.catch(console.log), 5);'),
  'closed channel': worker(
    `${CONNECT}\nawait ch.close();\ntry { ch.sendToQueue('q', Buffer.from('m')); } catch (e) { console.log(e); }\nawait ch.get('q');`,
  ),
  refusal: worker(`${CONNECT}\nch.on('error', console.error);\nawait ch.checkQueue('nope');`),
  'own error': worker(
    'class Late extends Error {}\nconsole.log(new Late("a", { cause: new TypeError("b") }), new Error("c").stack);',
  ),
  'built-in error': worker('\nconsole.error("failed:", new SyntaxError("no JSON"));'),
  printing:
    worker(`console.log(new Map([[1, { a: [1n, Symbol('s')] }]]), Buffer.from('hi'), new Date(0), /x/g, class A {}, () => {});
    console.log(new Date('2026-03-01 10:00').toISOString(), (1234.5).toLocaleString(), new Date().toLocaleDateString());`),
  flood: worker(`${CONNECT}\nfor (;;) console.log('again');`),
  globals:
    worker(`console.log('fetch XMLHttpRequest WebSocket importScripts Worker navigator indexedDB caches postMessage self'
    .split(' ').filter((name) => name in globalThis));`),
};

/** Runs in a page that `exposeRunner` has prepared. Gives the trace as text. */
export async function traceOf({ files, interventions }) {
  const { trace } = await runner.run(lab, await runner.compile(files), interventions);
  return JSON.stringify(trace);
}
