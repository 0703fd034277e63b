// Runs each exercise's solution as a downloaded project against the real broker, and compares it with the page's run.
import { setTimeout as sleep } from 'node:timers/promises';
import amqp from 'amqplib';
import { initialSettings, scenarioOf } from '../../src/authoring/lab.ts';
import { createRunner, readLabScript, readSolution } from '../../src/cli/lessons.ts';
import { kitsOf } from '../../src/components/prepare-kits.ts';
import { projectOf } from '../../src/project/files.ts';
import { whySkipped } from '../../src/project/schedule.ts';
import { chosenLessons } from '../support/lessons.ts';
import { unpack } from '../support/projects.ts';
import { inParallel } from './pool.ts';
import { differences, expectationsOf, factsOf, lastActivity, simulateVariously } from './solution-outcomes.ts';
import { inEmptyVhost } from './vhosts.ts';

const LONGEST = 30_000;
const PATIENCE = 30_000;
const POLL = 200;
/** An outcome must hold for this many looks in a row, so that what would follow it has time to show. */
const STEADY_POLLS = 4;
const AT_ONCE = 3;

export default async function runSolutions(_url, rabbit) {
  const exercises = await simulateAll();
  if (exercises.length === 0) throw new Error('There is no solution to run.');
  const compare = async (exercise) => {
    const { name, expected } = exercise;
    const { wrong, output } = await inEmptyVhost(rabbit, (url) => play(exercise, url));
    const caveat = expected.loose.length > 0 ? ` Left to timing or chance: ${expected.loose.join('; ')}.` : '';
    console.log(wrong.length > 0 ? [`${name} differs:`, ...wrong].join('\n') : `${name}: the same.${caveat}`);
    return wrong.length > 0 ? `${name} differs on RabbitMQ. The last that it printed:\n${output}` : undefined;
  };
  const doubtful = [];
  await inParallel(exercises, AT_ONCE, async (exercise) => (await compare(exercise)) && doubtful.push(exercise));

  // Programs have real timeouts, which a machine that stalls can trip. A true difference shows again.
  const failures = [];
  for (const exercise of doubtful) {
    console.log(`${exercise.name}: once more, with nothing beside it.`);
    const failure = await compare(exercise);
    if (failure) failures.push(failure);
  }
  if (failures.length > 0) throw new Error(failures.join('\n\n'));
  console.log(`${exercises.length} solutions had the same outcome on RabbitMQ.`);
}

async function simulateAll() {
  const runner = createRunner();
  const exercises = [];
  try {
    for (const lesson of chosenLessons()) {
      for (const kit of await kitsOf(lesson, runner)) {
        const name = `${lesson.id} ${kit.lab}`;
        const files = projectOf(kit, readSolution(lesson.id), {});
        const lab = (await import(`data:text/javascript,${encodeURIComponent(files['warren/lab.js'])}`))[kit.lab];
        const scenario = scenarioOf(lab, initialSettings(lab));
        const sources = Object.entries(files).filter(([file]) => /(?<!\.d)\.ts$/.test(file));
        const source = { script: await readLabScript(lesson.id), name: kit.lab };
        const traces = await simulateVariously(runner, source, Object.fromEntries(sources));
        const reason = whyLeftOut(scenario, traces[0]);
        if (reason) console.log(`${name}: left out, because ${reason}.`);
        else exercises.push({ name, files, expected: expectationsOf(traces), lasts: lastActivity(traces[0]) });
      }
    }
  } finally {
    runner.close();
  }
  return exercises.sort((a, b) => b.lasts - a.lasts);
}

function whyLeftOut({ schedule = [], actors }, trace) {
  const skipped = schedule.find(whySkipped);
  if (skipped) return `its schedule has ${skipped.effect.type}, and ${whySkipped(skipped)}`;
  if (lastActivity(trace) > LONGEST) return `it lasts ${Math.round(lastActivity(trace) / 1000)} s`;
  if (Object.values(actors).some(({ kind, count }) => kind === 'publisher' && count === undefined))
    return 'its traffic never stops, so what it ends with depends on the moment';
  return undefined;
}

async function play({ files, expected, lasts }, url) {
  await using project = unpack(files);
  const run = project.start(url, '--stay', '--json');
  const entries = () => run.lines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
  let over = false;
  void run.ended.then(() => {
    over = true;
  });

  const connection = await amqp.connect(url);
  const deadline = performance.now() + lasts + PATIENCE;
  let origin: number | undefined;
  for (let steady = 0; steady < STEADY_POLLS && !over && performance.now() < deadline; ) {
    await sleep(POLL);
    const played = entries().find(({ type }) => type === 'played');
    if (!played) continue;
    origin ??= performance.now() - played.time;
    const arrived =
      performance.now() - origin > lasts &&
      differences(expected, factsOf(entries()), ({ group }) => !group.startsWith('queue')).length === 0 &&
      (await hasDepths(connection, expected.depths));
    steady = arrived ? steady + 1 : 0;
  }
  await connection.close();

  const code = await run.interrupt();
  const wrong = code === 0 ? differences(expected, factsOf(entries())) : [`The project exited with code ${code}.`];
  return { wrong, output: run.lines.slice(-40).join('\n') };
}

async function hasDepths(connection, depths) {
  const channel = (await connection.createChannel()).on('error', () => {});
  try {
    const counts = [];
    for (const [queue, ready] of depths) counts.push((await channel.checkQueue(queue)).messageCount === ready);
    await channel.close();
    return counts.every(Boolean);
  } catch {
    // No program has declared it yet.
    return false;
  }
}
