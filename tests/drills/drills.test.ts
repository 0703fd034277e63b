// What every drill must do. DRILL=name picks one, and SEEDS=2 sets how many seeds each cause gets.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { drillNames, readDrillText } from '../../src/cli/drills.ts';
import { CONTENT, readLesson } from '../../src/cli/lessons.ts';
import { worded } from '../../src/lab/drill/desk.ts';
import * as english from '../../src/lab/words/drill.ts';
import { fromTemplate, plain } from '../../src/lab/words/sentence.ts';
import * as chinese from '../../src/lab/words/zh-cn/drill.ts';
import { Choreography } from '../../src/stage/choreography.ts';
import { PHONE } from '../../src/stage/ranks.ts';
import { loadDrill, openDrill, play } from '../support/drills.ts';
import { diagramOf, overlaps } from '../support/stage.ts';

const SEEDS = Number(process.env.SEEDS ?? 20);
const TOOLS = /`((?:sudo |rabbitmq[\w-]* |curl |df |ss )[^`]*)`/g;
const QUOTING = [
  { language: 'en', marks: /"(.+?)"/g, page: english },
  { language: 'zh-cn', marks: /“(.+?)”/g, page: chinese },
];

/** The patches that pass Verify with no other step. One that its drill's `remedy` calls harmful must not be here. */
const ENOUGH_ALONE = {
  'frozen-queue/call-hangs': ['timeout'],
  'frozen-queue/ack-missed': ['ack-collected'],
  'morning-backlog/batch': ['time-to-clear'],
  // amqplib lowers the long heartbeat to the broker's 60 seconds.
  'night-disconnects/idle-flow': ['long-heartbeat', 'heartbeat'],
  'night-disconnects/blocked-loop': ['worker-thread'],
  'publishers-hang/memory-alarm': ['prefetch'],
  'publishers-hang/slow-disk': ['transient', 'batch'],
  'silent-consumer/no-consumer': ['exit-with-channel'],
  'too-many-connections/connection-leak': ['tidy-reorder'],
  'too-many-connections/channel-leak': ['tidy-announce'],
};

/** Their replays scroll sideways there. */
const WIDER_THAN_A_PHONE = ['hot-loop', 'publishers-hang', 'silent-consumer'];

const stringsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value).flatMap(stringsIn));
const fill = (template, values) => plain(fromTemplate(template, values));
const sorted = (names) => [...new Set(names)].sort();
const offered = ({ status }) => status.services.flatMap(({ patches }) => patches.map(({ change }) => change));
const look = (incident, sight) =>
  sight.at === 'terminal' ? incident.enter(undefined, sight.line) : incident.look(sight);

const drills = await Promise.all(
  drillNames()
    .filter((name) => name === (process.env.DRILL ?? name))
    .map(async (name) => ({ name, ...(await loadDrill(name)), text: readDrillText(name) })),
);

describe.each(drills)('$name', ({ name, drill: { causes }, attempts, text }) => {
  const seedsOf = (cause) => Array.from({ length: SEEDS }, (_, i) => i * causes.length + causes.indexOf(cause));

  test('its words fit it, and its first screen is the same whatever the cause', async () => {
    const opened = [];
    for (const seed of causes.keys()) opened.push(await openDrill(name, seed));
    const briefings = opened.map(({ briefing }) => briefing);
    const all = (pick) => sorted(briefings.flatMap(pick));
    expect(sorted(Object.keys(text.causes))).toEqual(sorted(causes));
    expect(Object.keys(text.suspects)).toEqual(expect.arrayContaining(causes));
    expect(Object.keys(text.suspects).length).toBeGreaterThanOrEqual(causes.length + 3);
    expect(sorted(Object.keys(text.clues))).toEqual(all(({ clues }) => clues.map((clue) => clue.name)));
    expect(sorted(Object.keys(text.changes))).toEqual(all(({ names }) => names.changes));
    expect(sorted(Object.keys(text.verdicts))).toEqual(all(({ names }) => names.verdicts));
    const tallies = stringsIn(text.verdicts).filter((each) => each.includes(': {count}'));
    expect(tallies, 'a count belongs in a sentence, not after a label').toEqual([]);
    for (const id of text.lessons) expect(existsSync(join(CONTENT, id)), id).toBe(true);

    for (const incident of opened) {
      const { names, values, clues } = incident.briefing;
      const { verdicts, effects, ...rest } = text;
      expect(sorted(Object.keys(text.services).map((key) => fill(key, values)))).toEqual(sorted(names.services));
      const lines = Object.entries(text.graphs).map(([graph, { lines }]) => [graph, Object.keys(lines)]);
      expect(Object.fromEntries(lines)).toEqual(names.graphs);
      expect(stringsIn(rest).filter((each) => /\{\w+\}/.test(fill(each, values)))).toEqual([]);
      expect(sorted(clues.map(({ step }) => step))).toEqual(['confirm', 'observe']);
      expect(offered(incident)).toEqual(offered(opened[0]));
      expect(incident.briefing.packets).toBe(briefings[0].packets);
      for (const { patches } of incident.status.services)
        for (const { change, result } of patches) expect(result, change).toBeDefined();
    }
  });

  test.each(QUOTING)('its hints in $language quote labels as the page has them', async ({ language, marks, page }) => {
    const { changes, causes: told } = readLesson(`drills/${name}`, language).drill;
    const labels = offered(await openDrill(name, 0)).map((change) => changes[change]);
    const hints = stringsIn(Object.values(told).map(({ stop, fix }) => [stop, fix]));
    const quoted = hints.flatMap((hint) => [...hint.replace(TOOLS, '').matchAll(marks)].map(([, label]) => label));
    const known = [...labels, page.PANES.patches, page.drill.alertPatches];
    expect(quoted.filter((label) => !known.includes(label))).toEqual([]);
  });

  describe.each(causes)('%s', (cause) => {
    test('each patch deploys, and only the right ones pass alone', async () => {
      const [seed] = seedsOf(cause);
      const passing = [];
      for (const change of offered(await openDrill(name, seed))) {
        const incident = await openDrill(name, seed);
        await play(incident, [
          { type: 'patch', change },
          { type: 'wait', for: 2 * 60_000 },
        ]);
        if (!(await incident.verify())) passing.push(change);
      }
      expect(passing).toEqual(ENOUGH_ALONE[`${name}/${cause}`] ?? []);
    });

    test('each command in its words runs, and its replay can be staged', async () => {
      const [seed] = seedsOf(cause);
      const incident = await openDrill(name, seed);
      const { values, clues } = incident.briefing;
      const words = stringsIn([text.causes[cause], clues.map((clue) => text.clues[clue.name])]);
      for (const [, line] of words.join('\n').matchAll(TOOLS)) {
        const [{ output }] = (await (await openDrill(name, seed)).enter(undefined, fill(line, values))).exchanges;
        expect(output, line).not.toMatch(/command not found|not model|Usage|^$/);
      }
      const { trace, speed } = await incident.debrief();
      expect(new Choreography(trace, [], speed).duration).toBeGreaterThan(0);
      const [across, down] = ['across', 'down'].map((direction) => diagramOf(trace, direction, 1000));
      expect([across, down].flatMap((diagram) => overlaps(diagram, { snug: true }))).toEqual([]);
      expect(down.viewBox[2] > PHONE).toBe(WIDER_THAN_A_PHONE.includes(name));
    });

    test.each(['listed', 'reverse'])('deploying every patch, in %s order, does not pass', async (order) => {
      for (const seed of seedsOf(cause).slice(0, 2)) {
        const incident = await openDrill(name, seed);
        const patches = offered(incident);
        for (const change of order === 'listed' ? patches : patches.toReversed()) {
          // One that no longer fits is refused, as the page would not offer it.
          await incident.operate({ type: 'patch', change });
          await incident.advance(7_000);
        }
        expect(incident.file.interventions).not.toEqual([]);
        // Waiting, and verifying again, rule out a verdict that is owed to the backlog or to the deploys' restarts.
        await incident.advance(3 * 60_000);
        for (const turn of ['first', 'second'])
          expect(Object.keys(text.verdicts), `seed ${seed}, ${turn} verdict`).toContain(
            (await incident.verify())?.code,
          );
      }
    });

    test.each(seedsOf(cause))('seed %i', async (seed) => {
      const incident = await openDrill(name, seed);
      const { values, clues, alert } = incident.briefing;
      const { untouched, clearsAlone = false, right, wrong } = attempts(cause, values);
      expect(Math.min(Object.keys(right).length, Object.keys(wrong).length)).toBeGreaterThanOrEqual(2);
      expect(incident.status).toMatchObject({ firing: [alert.name], hurting: true });
      for (const { name: graph, lines } of await incident.graphs())
        expect(lines.flatMap(({ samples }) => samples).length, `the graph ${graph}`).toBeGreaterThan(0);

      for (const { name: clue, lead, others } of clues) {
        for (const sight of [lead, ...others]) {
          incident.file.found = incident.file.found.filter((found) => found.clue !== clue);
          await look(incident, sight);
          expect(
            incident.file.found.map((found) => found.clue),
            JSON.stringify(sight),
          ).toContain(clue);
        }
      }
      expect(incident.name(cause)).toBe('confirmed');

      const fails = async (attempt, code, label) => {
        const violation = await attempt.verify();
        expect(violation?.code, `${label}: ${JSON.stringify(violation)}`).toBe(code);
        const { title, why } = text.verdicts[code];
        expect(plain(worded({ incident: attempt }, title + why, violation.values))).not.toMatch(/[{}]/);
      };
      await incident.advance(10 * 60_000);
      expect(incident.status.hurting, 'ten minutes on, left alone').toBe(!clearsAlone);
      await fails(incident, untouched, 'left alone');

      for (const [label, { moves, fails: code }] of Object.entries(wrong)) {
        const attempt = await openDrill(name, seed);
        await play(attempt, moves);
        await fails(attempt, code, label);
      }
      for (const [label, moves] of Object.entries(right)) {
        const attempt = await openDrill(name, seed);
        await play(attempt, moves);
        expect(await attempt.verify(), label).toBeUndefined();
        const { figures, betterAlert } = await attempt.debrief();
        expect(figures.recoveredIn, `${label}: the time to recover`).toBeGreaterThan(0);
        if (!clearsAlone) expect(betterAlert.firesAt, 'the better alert').toBeLessThanOrEqual(attempt.briefing.opened);
      }
    });
  });
});
