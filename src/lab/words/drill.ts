import type { Guidance } from '../../drills/case-file.ts';
import type { Sight } from '../../drills/evidence.ts';
import { LONGEST_INCIDENT, type Refusal } from '../../drills/protocol.ts';
import { CompileError } from '../../sandbox/runner.ts';
import { passageOf } from '../drill/passage.ts';
import type { Segment } from '../drill/segments.ts';
import { errorReport } from '../telling/verdicts.ts';
import { dashboard, timeOfDay } from './dashboard.ts';
import { counted, largestUnits, number } from './numbers.ts';
import { code, type Sentence, say, strong } from './sentence.ts';

export const span = (ms: number): string => largestUnits(ms, { d: 'd', h: 'h', min: 'min', s: 's', ms: 'ms' });

export const SKIPS = { 60000: '1 min', 600000: '10 min', 3600000: '1 h' };

export const PANES = {
  graphs: 'Graphs',
  dashboard: 'Dashboard',
  terminal: 'Terminal',
  logs: 'Logs',
  'broker-log': 'Broker log',
  threads: 'Threads',
  packets: 'Packets',
  deploys: 'Deploys',
  source: 'Source',
  patches: 'Patches',
};

export const STEP_WORDS: Record<Exclude<Guidance['step'], 'done'>, { name: string; task: string }> = {
  observe: {
    name: 'Observe',
    task: 'Change nothing yet. Find out exactly what is wrong, and what is still right. What you find goes in your notes.',
  },
  suspect: { name: 'Suspect', task: 'Which cause would explain all that you have seen? Name it below.' },
  confirm: { name: 'Confirm', task: 'Look for the evidence that tells your suspect from the others.' },
  stop: {
    name: 'Stop the harm',
    task: 'Do the quickest safe thing that gives relief, then let time pass and see whether it did.',
  },
  fix: {
    name: 'Fix',
    task: 'Make it so that this cannot happen again: deploy a patch, edit the source, or use the terminal.',
  },
  verify: { name: 'Verify', task: 'Bring the fault on again, and see whether the system now stands it.' },
};

export const drill = {
  title: 'The incident',
  opening: 'Your phone is ringing…',
  loading: 'Loading…',
  needsScript: 'A drill needs JavaScript.',
  alertStates: { firing: 'Firing', silenced: 'Silenced', resolved: 'Resolved' },
  pagedAt: (t: number): string => `Paged at ${timeOfDay(t)}`,
  lasting: (wait: string): string => `for ${wait}`,
  sincePage: (ms: number): string => (ms < 1000 ? 'just paged' : `${span(ms)} in`),
  clock: 'The incident’s clock',
  run: 'Run',
  pause: 'Pause',
  skip: (length: string): string => `Skip ${length}`,
  guided: 'Guided',
  copyLink: 'Copy link',
  linkCopied: 'Link copied',
  another: 'New incident',
  startOver: 'Start over',
  undo: 'Undo start over',
  badSeed: (seed: string): string => `“${seed}” is not a seed, which is a whole number of up to nine digits.`,
  takeBack: 'Take back my last step',
  rewind: 'Go back to the page',
  tryAgain: 'Try again',
  tooLate: {
    title: ['The clock has stopped'],
    details: [[`A drill ends ${span(LONGEST_INCIDENT)} after its page.`]],
  },
  stuck: {
    title: ['The model stopped answering'],
    details: [
      ['Nothing was changed. Code that you deployed may be in an endless computation, or this device may be busy.'],
    ],
  },

  caseFile: 'Your case',
  system: (system: Sentence): Sentence => say`${strong('What you know.')} ${system}`,
  found: (clue: Sentence): Sentence => say`${strong('Found.')} ${clue}`,
  closed: { name: 'Closed', task: 'The cause is known, and the fix holds. The debrief is below.' },
  suspectHints: [
    'Take the suspects one at a time. What would each do to the figures that you have seen?',
    'Each suspect now says how it would show. Cross off those that do not fit your notes.',
  ],
  verifyHints: [
    'A failed test costs nothing: the clock goes back to where it is now, and you are told what went wrong.',
  ],
  runbook: 'Runbook',
  cause: 'Name the cause',
  nameIt: 'This is the cause',
  diagnoses: {
    unproven: 'Not proven yet. Look for how it would show, and for what lies behind that.',
    refuted: 'The evidence is against it.',
    confirmed: 'Confirmed by the evidence.',
  },
  verify: 'Verify the fix',
  verifying: 'Bringing the fault on again…',
  holds: 'The fix holds',
  holdsWhy: (took: number): string =>
    `The fault came again, and the system stood it. The test ran for ${span(took)}, and the clock has moved on by that much.`,
  nameToClose:
    'Name the cause, with its evidence, to close the incident. If the fix has wiped the evidence out, name it and skip to the debrief.',
  rehearsal: 'That was a trial. The clock is back where you left it.',
  ranAway: {
    title: 'The system ran away',
    why: 'The test passed the run’s limit of {limit}. Is something looping or retrying with no pause?',
  },
  notes: 'Notes',
  paged: 'You were paged',
  named: (label: Sentence): Sentence => say`You named the cause: ${label}`,
  tested: (failure: Sentence | undefined, took: number): Sentence =>
    failure
      ? say`The fix failed its test: ${failure}`
      : say`The fix passed its test, which moved the clock on by ${span(took)}`,
  patched: (message: Sentence): Sentence => say`“${message}” was deployed`,

  services: 'Services',
  up: (up: number, all: number, restarts: number): string =>
    `${up}/${all} up${restarts > 0 ? `, ${counted(restarts, 'restart')}` : ''}`,
  replicasOf: (service: string): string => `Replicas of ${service}`,
  scale: 'Scale',
  restart: 'Restart',
  of: (verb: string, service: string): string => `${verb} ${service}`,
  moveMessages: 'Move messages',
  from: 'From',
  to: 'To',
  howMany: 'How many',
  all: 'all',
  move: 'Move',

  evidence: 'Evidence',
  service: 'Service',
  node: 'Node',
  filter: 'Filter',
  lines: (shown: number, omitted: number): string =>
    counted(shown, 'line') + (omitted > 0 ? `, after ${number(omitted)} that are not kept here` : ''),
  graphKey: 'The red mark is your page. The others are deploys and your own actions.',
  threadKey: 'Every await is listed, so one handler shows once for each function that it is inside.',
  takeDump: 'Take another dump',
  takenAt: (t: number): string => `Taken at ${timeOfDay(t)}`,
  replicaState: (upFor: number | undefined, holding: number): string =>
    upFor === undefined ? 'down' : `up ${span(upFor)}, holding ${counted(holding, 'unacked message')}`,
  idle: 'Idle: no handler is running.',
  noReplicas: 'This service has no replicas.',
  waitingAt: (count: number): string => `${number(count)} waiting`,
  blocked: 'Event loop blocked',
  waitedFor: (ms: number): string => `for ${span(ms)}`,
  moreWaits: (count: number): string => `and ${number(count)} newer`,
  packetKey: 'Two captures, lined up: the client’s on the left of each arrow, and the broker’s on the right.',
  passage(segment: Segment): string {
    const [client, arrow, broker] = passageOf(segment);
    return `${client.padStart(6)} ${arrow} ${broker.padEnd(6)}`;
  },
  bytes: (count: number): string => `${number(count)} B`,

  version: (version: number): string => `v${version}`,
  releasedAt: (at: number, opened: number, byLearner: boolean): string =>
    byLearner || at > opened
      ? `${timeOfDay(at)}${byLearner ? ', by you' : ''}`
      : `${span(opened - at)} before the page`,
  running: 'running',
  firstRelease: 'The oldest release that is kept',
  edited: 'Edited by hand',
  rolledBack: (version: number): string => `Rolled back to v${version}`,
  rollBack: (version: number): string => `Roll back to v${version}`,
  noChange: 'Nothing differs.',
  patchesIntro: 'Changes that the team has proposed. Not all of them are good ideas.',
  alertPatches: 'Changes to the alert',
  noPatches: 'Nobody has proposed a patch.',
  deployedIn: (version: number): string => `deployed in v${version}`,
  patchDoesNotFit: 'It does not fit the running release. Roll back under Deploys first.',
  deploy: 'Deploy',
  discard: 'Discard edits',
  undoDiscard: 'Undo discard',
  draft: (running: number, base: number | undefined): string => {
    if (base === undefined) return `This is v${running}, which is running.`;
    return base === running
      ? 'Your edits are not deployed yet.'
      : `Your edits began from v${base}. Deploying them replaces v${running}.`;
  },
  badEnv: '◀ not deployed: write NAME=value',
  open: (place: Sentence): Sentence => say`Open ${place}`,

  stage: 'The stage',
  covered: 'It is covered, since nobody on call can watch the messages move.',
  uncover: 'Uncover the stage',
  catchUp: 'Bring the stage up to now',
  giveUp: 'Skip to the debrief',
  replay: 'A replay of the incident',
};

export function sightName(sight: Sight): Sentence {
  switch (sight.at) {
    case 'terminal':
      return [code(sight.line)];
    case 'dashboard':
      return [`${PANES.dashboard}: ${dashboard.pages[sight.page]}${sight.detail ? ', then a name in the list' : ''}`];
    case 'broker-log':
      return [`${PANES[sight.at]} of ${sight.node}`];
    default:
      return ['service' in sight ? `${PANES[sight.at]} of ${sight.service}` : PANES[sight.at]];
  }
}

export function refusalText(refusal: Refusal): Sentence {
  switch (refusal.kind) {
    case 'syntax':
    case 'too-long': {
      const { title, details } = errorReport(new CompileError(refusal));
      return say`Not deployed. ${title}: ${details.flat()}`;
    }
    case 'rules':
      return say`Not deployed. Prometheus says: ${code(refusal.text)}`;
    case 'replicas':
      return say`A service can have from 0 to ${refusal.most} replicas.`;
    case 'unknown':
      return say`Nothing was done: there is no ${code(refusal.name)}.`;
    case 'does-not-apply':
      return say`Not deployed. ${drill.patchDoesNotFit}`;
    case 'same-queue':
      return say`Nothing was moved: choose two different queues.`;
    case 'bad-count':
      return say`Nothing was moved: give a whole number from 1, or none to move them all.`;
  }
}
