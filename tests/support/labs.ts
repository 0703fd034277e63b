import { build } from 'esbuild';
import { afterAll, expect } from 'vitest';
import * as authoring from '../../src/authoring/index.ts';
import { createRunner, pickFiles, readLabScript, readSolution, readStarter } from '../../src/cli/lessons.ts';
import { narrate } from '../../src/lab/narration.ts';
import { plain } from '../../src/lab/words/sentence.ts';

export const runner = createRunner();
afterAll(() => runner.close());

/** A lesson's lab, played on its starter files with `files` laid over them. */
export async function openLab(lesson, name) {
  const source = { script: await readLabScript(lesson), name };
  const outline = (await runner.engine.call('outline', [source.script]))[name];
  const compile = (files = {}) => runner.compile(pickFiles({ ...readStarter(lesson), ...files }, outline.runs));
  return {
    source,
    outline,
    compile,
    solution: readSolution(lesson),
    run: async (files, interventions, settings) => runner.run(source, await compile(files), interventions, settings),
    check: async (files) => runner.check(source, await compile(files)),
  };
}

/** An exercise has three hints, another right answer and two wrong ones. Each attempt is `[name, verdict]`. */
export function expectWholeExercise({ hints }, attempts) {
  const right = attempts.filter(([, verdict]) => verdict === 'passed').length;
  expect(hints).toHaveLength(3);
  expect(right).toBeGreaterThanOrEqual(1);
  expect(attempts.length - right).toBeGreaterThanOrEqual(2);
}

export const CONNECT = `import amqp from 'amqplib'; const conn = await amqp.connect('amqp://localhost'); const ch = await conn.createChannel();`;

/** Runs one program beside an idle broker that has the queue `q`. */
export async function runProgram(
  code,
  { interventions = [], restartAfter = undefined, duration = 3_600_000, files = {} } = {},
) {
  const app = { kind: 'program', file: 'main.ts', side: 'consumer', restartAfter };
  const script = `module.exports = ${JSON.stringify({ lab: { queues: { q: {} }, actors: { app }, duration, goals: {} } })}`;
  const { trace } = await runner.run(
    { script, name: 'lab' },
    await runner.compile({ 'main.ts': code, ...files }),
    interventions,
  );
  return {
    trace,
    logs: eventsOf(trace, 'logged').map(({ text }) => text),
    ends: eventsOf(trace, 'process-ended').map(({ cause }) => cause),
  };
}

export const eventsOf = (trace, type) => trace.events.filter((event) => event.type === type);

export const storyOf = (trace, message) =>
  narrate(trace)
    .events.filter(({ messages }) => messages.includes(message))
    .map(({ sentence }) => plain(sentence));

/** Bundles the text of a lab.ts, with all of the authoring module in scope. */
export async function bundleText(text) {
  const contents = `import { ${Object.keys(authoring)} } from './src/authoring/index.ts';\n${text}`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    write: false,
    format: 'cjs',
    logLevel: 'silent',
  });
  return outputFiles[0].text;
}
