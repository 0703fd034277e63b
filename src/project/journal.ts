// What the runner tells of a run, as data and in words.
import type { Effect } from '../sim/intervention.ts';
import type { ServiceMode } from '../sim/services/service.ts';
import type { ServiceEffect } from '../sim/trace.ts';
import type { Ending } from './actor.ts';
import type { Use } from './line.ts';
import type { Holding } from './territory.ts';

const BODIES_SHOWN = 5;
const BODY_LENGTH = 100;

export type Finish = 'quiet' | 'time-up' | 'interrupted';

export type Entry =
  | { type: 'skipped'; at: number; effect: Effect; reason: string }
  | { type: 'differs'; how: string }
  | { type: 'began'; broker: string }
  | { type: 'started'; actor: string; pid: number | undefined }
  | { type: 'joined'; actor: string }
  | { type: 'ended'; actor: string; ending: Ending; restart: number | 'never' | 'given-up' }
  | { type: 'logged'; actor: string; level: 'log' | 'error'; text: string }
  | { type: 'served'; actor: string; service: string; effect: ServiceEffect }
  /** A background consumer acked a message. */
  | { type: 'consumed'; actor: string; queue: string; body: string }
  | { type: 'service-changed'; service: string; mode: ServiceMode }
  | { type: 'struck'; effect: Effect; problem?: string }
  /** Every actor has started, every fault has struck, and the background traffic has nothing more to do. */
  | { type: 'played' }
  | { type: 'finished'; why: Finish }
  | { type: 'stock'; holdings: Holding[] }
  | { type: 'cleared'; left: Use[] };

export type Journal = (entry: Entry) => void;

const FINISHES: Record<Finish, string> = {
  quiet: 'Nothing more is happening, so the run ends. `npm start -- --stay` keeps it going.',
  'time-up': 'The lab’s time is up. `npm start -- --stay` keeps it going.',
  interrupted: 'Stopping.',
};

const seconds = (time: number): string => `${(time / 1000).toFixed(2)} s`;

const details = (values: object): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}=${typeof value === 'object' ? JSON.stringify(value) : value}`)
    .join('');

const fault = ({ type, ...rest }: Effect): string => `${type}${details(rest)}`;

/** One line, with nothing in it that a terminal would obey. */
const excerpt = (body: string): string => body.slice(0, BODY_LENGTH).replace(/\p{Cc}/gu, ' ');

function holding({ queue, ready, unacked, bodies }: Holding): string[] {
  const shown = bodies.slice(0, BODIES_SHOWN);
  return [
    `  ${queue}: ${ready} ready, ${unacked} unacked`,
    ...shown.map((body) => `    ${excerpt(body)}`),
    ...(bodies.length > shown.length ? [`    and ${bodies.length - shown.length} more`] : []),
  ];
}

export function inWords(entry: Entry, time: number): string {
  const line = (who: string, what: string): string => `${seconds(time).padStart(9)}  ${who.padEnd(12)} ${what}`;
  switch (entry.type) {
    case 'skipped':
      return `Skipped: ${fault(entry.effect)} at ${seconds(entry.at)}, because ${entry.reason}.`;
    case 'differs':
      return entry.how;
    case 'began':
      return `Playing against ${entry.broker}. Ctrl-C ends the run and shows the queues.\n`;
    case 'started':
      return line(entry.actor, entry.pid ? `(started, process ${entry.pid})` : '(started)');
    case 'joined':
      return line(entry.actor, '(started by hand)');
    case 'ended': {
      const { ending, restart } = entry;
      const how = ending.kind === 'killed' ? 'killed' : `exited with code ${ending.code}`;
      const next = restart === 'given-up' ? '; it keeps ending, so it stays down' : '';
      return line(entry.actor, `(${how}${typeof restart === 'number' ? `; restarts in ${seconds(restart)}` : next})`);
    }
    case 'logged':
      return line(entry.actor, entry.text);
    case 'served': {
      const { kind, subject, ...rest } = entry.effect;
      return line(entry.service, `${kind}${subject ? ` ${subject}` : ''}${details(rest)}, for ${entry.actor}`);
    }
    case 'consumed':
      return line(entry.actor, `acked ${excerpt(entry.body)}`);
    case 'service-changed':
      return line(entry.service, `(is now ${entry.mode})`);
    case 'struck':
      return line('lab', `(${fault(entry.effect)}${entry.problem ? ` failed: ${entry.problem}` : ''})`);
    case 'played':
      return line('lab', '(has nothing more to send or start)');
    case 'finished':
      return `\n${FINISHES[entry.why]}`;
    case 'stock':
      return entry.holdings.length > 0
        ? ['\nAt the end, the queues held:', ...entry.holdings.flatMap(holding)].join('\n')
        : '\nNo queue of this run outlived its programs.';
    case 'cleared':
      return entry.left.length > 0
        ? `\nCould not remove: ${entry.left.map(({ kind, name }) => `the ${kind} '${name}'`).join(', ')}.`
        : '\nThe queues and exchanges that this run made have been removed.';
  }
}
