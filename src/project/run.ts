// `npm start` in a downloaded project.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { initialSettings, type Lab, scenarioOf } from '../authoring/lab.ts';
import { hostOf, nodesOf, type ProgramSpec, type Scenario } from '../sim/scenario.ts';
import { brokerName, Refusal } from './address.ts';
import type { Choice } from './files.ts';
import { inWords } from './journal.ts';
import { runnerIsListening } from './line.ts';
import { Production } from './production.ts';
import { spawnProgram } from './programs.ts';

const USAGE = `Usage: npm start -- [options]
  --stay          go on until Ctrl-C
  --without NAME  leave that program out, and stay
  --only NAME     run that program alone: in the lab if it is running, or else with no traffic
  --json          print each event as a line of JSON`;

function readFlags() {
  const options = {
    stay: { type: 'boolean', default: false },
    without: { type: 'string', multiple: true },
    only: { type: 'string' },
    json: { type: 'boolean' },
  } as const;
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    throw new Refusal(`${(error as Error).message}\n${USAGE}`);
  }
}

async function readScenario(): Promise<Scenario> {
  const { lab: name, settings }: Choice = JSON.parse(readFileSync(new URL('choice.json', import.meta.url), 'utf8'));
  const lab: Lab = (await import(new URL('lab.js', import.meta.url).href))[name];
  return scenarioOf(lab, { ...initialSettings(lab), ...settings });
}

function programCalled(name: string, { actors }: Scenario): ProgramSpec {
  const spec = actors[name];
  if (spec?.kind === 'program') return spec;
  const programs = Object.keys(actors).filter((actor) => actors[actor]?.kind === 'program');
  throw new Refusal(`The lab has no program '${name}'. It has: ${programs.join(', ')}.`);
}

async function join(name: string, spec: ProgramSpec): Promise<number> {
  const child = spawnProgram(name, spec, { stdio: 'inherit' });
  console.log(`${name} has joined the running lab, as process ${child.pid}.`);
  const [code] = await once(child, 'close');
  return code ?? 1;
}

async function main(): Promise<number> {
  const { stay, without = [], only, json } = readFlags();
  // It refuses a malformed AMQP_URL, before anything is started.
  brokerName();
  const scenario = await readScenario();
  // Programs inherit this.
  process.env.WARREN_HOSTS = nodesOf(scenario).map(hostOf).join(' ');
  const alone = only === undefined ? undefined : { name: only, spec: programCalled(only, scenario) };
  for (const name of without) programCalled(name, scenario);
  if (await runnerIsListening()) {
    if (alone) return join(alone.name, alone.spec);
    throw new Refusal('This project is already running. End that run first, or add to it with --only.');
  }

  const cast = alone
    ? { actors: { [alone.name]: { ...alone.spec, startAt: 0 } }, schedule: [] }
    : { actors: Object.fromEntries(Object.entries(scenario.actors).filter(([name]) => !without.includes(name))) };
  const production = new Production({ ...scenario, ...cast }, (entry, time) =>
    console.log(json ? JSON.stringify({ time, ...entry }) : inWords(entry, time)),
  );
  // However the run is ended, it tidies up.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => production.interrupt());
  process.stdout.on('error', () => production.interrupt());
  await production.play(stay || without.length > 0 || alone !== undefined);
  return 0;
}

const code = await main().catch((error) => {
  console.error(error instanceof Refusal ? error.message : error);
  return 1;
});
// Timers of the lab may be set for long after its end.
process.stdout.write('', () => process.exit(code));
