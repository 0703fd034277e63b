import type { BrokerEvent, Content } from '../../broker/index.ts';
import type { TraceEvent } from '../sim/trace.ts';
import type { Piece } from './aftermath.ts';
import type { Work } from './drill.ts';
import type { Figures } from './protocol.ts';

const NEVER: readonly number[] = [];
const BETWEEN_PULSES = 4_096;

/** What the business was owed, and what was done. It may hold a million pieces, so they are made only when asked for. */
export class Ledger {
  readonly counts = { accepted: 0, done: 0, repeated: 0 };
  readonly #work: Work;
  readonly #publishers: readonly string[];
  readonly #accepted: string[] = [];
  readonly #acceptedAt: number[] = [];
  /** When each subject was first done, and when again. Few are done twice, so most need no array. */
  readonly #doneAt = new Map<string, number>();
  readonly #repeatedAt = new Map<string, number[]>();
  /** By each message's number: its place among the accepted if it brought a piece, or else its subject. */
  readonly #about: (number | string | undefined)[] = [undefined];

  constructor(work: Work) {
    this.#work = work;
    this.#publishers = 'publishers' in work.accepted ? work.accepted.publishers : [];
  }

  /** The kinds of service effect that it reads. */
  get effects(): string[] {
    return [this.#work.accepted, this.#work.done].flatMap((each) => ('effect' in each ? [each.effect] : []));
  }

  published(actor: string, { id, properties: { messageId } }: Content, now: number): void {
    const brings = messageId !== undefined && this.#publishers.includes(actor);
    this.#about[id] = brings ? this.#accepted.length : messageId;
    if (brings) this.#accept(messageId, now);
  }

  observe(event: BrokerEvent, now: number): void {
    const { done } = this.#work;
    if (event.type !== 'acked' || !('ackedFrom' in done) || !done.ackedFrom.includes(event.queue)) return;
    const about = this.#about[event.message];
    this.#finish(typeof about === 'number' ? this.#accepted[about] : about, now);
  }

  read(event: TraceEvent): void {
    if (event.type !== 'served') return;
    const { accepted, done } = this.#work;
    const { kind, subject } = event.effect;
    if ('effect' in accepted && kind === accepted.effect && subject !== undefined) this.#accept(subject, event.t);
    if ('effect' in done && kind === done.effect) this.#finish(subject, event.t);
  }

  /** The number of the first message that carried a piece, if any did. */
  messageOf(subject: string): number | undefined {
    const found = this.#about.findIndex(
      (about) => (typeof about === 'number' ? this.#accepted[about] : about) === subject,
    );
    return found < 0 ? undefined : found;
  }

  /** The pieces as they stand now. It can be gone through many times, and makes them afresh each time. */
  pieces(queues: ReadonlyMap<string, Iterable<number>>, now: number, pulse: () => void): Iterable<Piece> {
    const { within, parking = [] } = this.#work;
    const queueOf = this.#whereabouts(queues, pulse);
    const accepted = this.#accepted;
    const pieceAt = (nth: number): Piece => {
      if (nth % BETWEEN_PULSES === 0) pulse();
      const [subject, acceptedAt] = [accepted[nth] as string, this.#acceptedAt[nth] as number];
      const first = this.#doneAt.get(subject);
      if (first !== undefined) {
        const doneAt = [first, ...(this.#repeatedAt.get(subject) ?? NEVER)];
        return { subject, acceptedAt, doneAt, state: 'done', queue: undefined };
      }
      const queue = queueOf(nth);
      const late = queue === undefined ? 'lost' : 'overdue';
      const state = parking.includes(queue ?? '') ? 'parked' : now - acceptedAt > within ? late : 'pending';
      return { subject, acceptedAt, doneAt: NEVER, state, queue };
    };
    return {
      *[Symbol.iterator]() {
        for (let nth = 0; nth < accepted.length; nth++) yield pieceAt(nth);
      },
    };
  }

  /** Finds a piece by the message that brought it, or else by its subject, which costs far more. */
  #whereabouts(queues: ReadonlyMap<string, Iterable<number>>, pulse: () => void): (nth: number) => string | undefined {
    const { parking = [] } = this.#work;
    const originals = new Array<string | undefined>(this.#accepted.length);
    const copies = new Map<string | undefined, string>();
    const parkingLast = [...queues].sort(([a], [b]) => Number(parking.includes(a)) - Number(parking.includes(b)));
    for (const [queue, messages] of parkingLast) {
      for (const message of messages) {
        if (message % BETWEEN_PULSES === 0) pulse();
        const about = this.#about[message];
        if (typeof about === 'number') originals[about] = queue;
        else copies.set(about, queue);
      }
    }
    return (nth) => copies.get(this.#accepted[nth]) ?? originals[nth];
  }

  #accept(subject: string, now: number): void {
    this.counts.accepted++;
    this.#accepted.push(subject);
    this.#acceptedAt.push(now);
  }

  #finish(subject: string | undefined, now: number): void {
    if (subject === undefined) return;
    const repeats = this.#doneAt.has(subject);
    this.counts[repeats ? 'repeated' : 'done']++;
    if (!repeats) this.#doneAt.set(subject, now);
    else if (!this.#repeatedAt.get(subject)?.push(now)) this.#repeatedAt.set(subject, [now]);
  }
}

export function fateOf({ state, queue }: Piece): Exclude<keyof Figures, 'accepted' | 'doubled' | 'recoveredIn'> {
  if (state !== 'pending' && state !== 'overdue') return state;
  return queue === undefined ? 'missing' : 'waiting';
}

/** Of the pieces that were accepted by a time. */
export function figuresOf(pieces: Iterable<Piece>, by: number): Figures {
  const figures = { accepted: 0, done: 0, lost: 0, doubled: 0, parked: 0, waiting: 0, missing: 0 };
  for (const piece of pieces) {
    const { acceptedAt, doneAt } = piece;
    if (acceptedAt > by) break;
    figures.accepted++;
    figures[fateOf(piece)]++;
    if (doneAt.length > 1) figures.doubled++;
  }
  return figures;
}
