// Times the page in Chromium: opening each lab, each exercise's Check, and the crash explorer against real crashes.
import { type Lesson, readCourse, readSolution } from '../src/cli/lessons.ts';
import { serveSite } from '../src/cli/site.ts';
import { bundleLab } from '../src/sandbox/bundle.ts';
import { launchBare } from './bare-browser.ts';
import { median } from './figures.ts';
import type { actions } from './lab-page.ts';
import { realCrashTime } from './real-crash.ts';

type Actions = typeof actions;
type Act = <Name extends keyof Actions>(
  name: Name,
  ...args: Parameters<Actions[Name]>
) => Promise<Awaited<ReturnType<Actions[Name]>>>;

const CRASH = { lesson: 'reliability/crash-mid-ack', lab: 'charge' };
const ROUNDS = 5;
/** How long the pointer is on the editor before Check: to press it at once, or to type the least of answers. */
const REST = { atOnce: 600, typing: 2_000 };

const ms = (value: number): string => `${Math.round(value)} ms`.padStart(8);
const call = (name: keyof Actions, args: unknown[]): string => `actions.${name}(...${JSON.stringify(args)})`;

const IN_PAGE = `{ const module = {}; ${await bundleLab('bench/lab-page.ts')}; window.actions = module.exports.actions }`;
const site = await serveSite(0);
const browser = launchBare();

/** Opens a lesson in a browser that has never seen it, with `files` saved as the learner's code. */
async function visit<Value>(id: string, files: Record<string, string>, use: (act: Act) => Promise<Value>) {
  const page = await browser.open(`${site.url}${id}/`, IN_PAGE + call('save', [id, files]));
  return use((name, ...args) => page.evaluate(call(name, args))).finally(page.close);
}

const openings: number[] = [];
const verdicts: number[] = [];

const timeLesson = ({ id, labs }: Lesson): Promise<void> =>
  visit(id, readSolution(id), async (act) => {
    for (const lab of Object.keys(labs)) {
      const opening = await act('scrollTo', lab);
      openings.push(opening);
      let line = `${id} ${lab}`.padEnd(50) + ms(opening);
      if (await act('textOf', lab, '[data-part="check"]')) {
        const verdict = await act('check', lab, REST.atOnce);
        verdicts.push(verdict);
        line += `${ms(verdict)}  ${await act('textOf', lab, '[data-part="verdict"] .title')}`;
      }
      console.log(line);
    }
  });

async function onNewPages(files: Record<string, string>, measure: (act: Act) => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++)
    times.push(await visit(CRASH.lesson, files, (act) => act('scrollTo', CRASH.lab).then(() => measure(act))));
  return median(times);
}

const timePerRun = (rest: number): Promise<number> =>
  onNewPages(readSolution(CRASH.lesson), async (act) => {
    const time = await act('check', CRASH.lab, rest);
    const scope = await act('textOf', CRASH.lab, '[data-part="verdict"] .quiet');
    return time / Number(scope?.match(/([\d,]+) distinct runs/)?.[1]?.replaceAll(',', ''));
  });

console.log(`${'Lab, with its solution saved'.padEnd(50)}   ready   Check`);
const lessons = readCourse().flatMap((part) => part.lessons);
for (const lesson of lessons.filter(({ id }) => id.includes(process.env.LESSON ?? ''))) await timeLesson(lesson);
for (const [what, times] of Object.entries({ Ready: openings, Check: verdicts }))
  console.log(`${what}, over ${times.length}: median ${ms(median(times))}, slowest ${ms(Math.max(...times))}`);

const perRun = [await timePerRun(REST.typing), await timePerRun(REST.atOnce)];
const failure = await onNewPages({}, (act) => act('check', CRASH.lab, REST.atOnce, '[data-part="verdict"] .title.bad'));
const busyLoop = await onNewPages({}, (act) => act('run', CRASH.lab, 'while (true) {}'));
await browser.close();
site.close();

const real = await realCrashTime();
const both = (figure: (time: number) => number): string =>
  `${perRun.map((time) => Math.round(figure(time))).join(' and ')}, after ${REST.typing} and ${REST.atOnce} ms on the editor`;
console.log(`\n${CRASH.lesson}, median of ${ROUNDS} new pages`);
console.log(`  runs a second, from the press of Check  ${both((time) => 1000 / time)}`);
console.log(`  first failure shown                   ${ms(failure)}`);
console.log(`  busy loop reported                    ${ms(busyLoop)}`);
console.log(`  one crash of a real process           ${ms(real)}`);
console.log(`  times one of ours                       ${both((time) => real / time)}`);
