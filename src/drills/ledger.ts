import { type Content, firstIndex } from '../../broker/index.ts';
import type { TraceEvent } from '../sim/trace.ts';
import type { Piece } from './aftermath.ts';
import type { Work } from './drill.ts';

const NEVER: readonly number[] = [];
const BETWEEN_PULSES = 4_096;

/** The subjects of messages that were published together, or that of a piece which a service took on. */
interface Batch {
  at: number;
  subjects: (string | undefined)[];
  /** The number of its first message, if it is of messages. */
  first?: number;
}

interface Sending extends Batch {
  first: number;
  bringsWork: boolean;
}

const NO_SENDING: Sending = { at: 0, subjects: [], first: 0, bringsWork: false };

/** What the business was owed, and what was done. It may hold a million pieces, so they are made only when asked for. */
export class Ledger {
  readonly counts = { accepted: 0, done: 0, repeated: 0 };
  readonly #work: Work;
  readonly #publishers: readonly string[];
  /** Every message, in order, and every piece. A message that brings a piece is in both. */
  readonly #published: Sending[] = [];
  readonly #accepted: Batch[] = [];
  /** When each subject was first done, and when again. Few are done twice, so most need no array. */
  readonly #doneAt = new Map<string, number>();
  readonly #repeatedAt = new Map<string, number[]>();

  constructor(work: Work) {
    this.#work = work;
    this.#publishers = 'publishers' in work.accepted ? work.accepted.publishers : [];
  }

  /** The kinds of service effect that it reads. */
  get effects(): string[] {
    return [this.#work.accepted, this.#work.done].flatMap((each) => ('effect' in each ? [each.effect] : []));
  }

  published(actor: string, contents: readonly Content[], at: number): void {
    const first = contents[0]?.id;
    // A run that has been stopped numbers no more.
    if (!first) return;
    const subjects = contents.map(({ properties }) => properties.messageId);
    const batch = { at, subjects, first, bringsWork: this.#publishers.includes(actor) };
    this.#published.push(batch);
    if (batch.bringsWork) this.#accept(batch);
  }

  acked({ queue, message }: { queue: string; message: number }, now: number): void {
    const { done } = this.#work;
    if (!('ackedFrom' in done) || !done.ackedFrom.includes(queue)) return;
    const { subjects, first } = this.#batchOf(message);
    this.#finish(subjects[message - first], now);
  }

  read(event: TraceEvent): void {
    if (event.type !== 'served') return;
    const { accepted, done } = this.#work;
    const { kind, subject } = event.effect;
    if ('effect' in accepted && kind === accepted.effect) this.#accept({ at: event.t, subjects: [subject] });
    if ('effect' in done && kind === done.effect) this.#finish(subject, event.t);
  }

  /** The number of the first message that carried a piece, if any did. */
  messageOf(subject: string): number | undefined {
    const batch = this.#published.find(({ subjects }) => subjects.includes(subject));
    return batch && batch.first + batch.subjects.indexOf(subject);
  }

  /** The pieces as they stand now. It can be gone through many times, and makes them afresh each time. */
  pieces(queues: ReadonlyMap<string, Iterable<number>>, now: number, pulse: () => void): Iterable<Piece> {
    const { within, parking = [] } = this.#work;
    const queueOf = this.#whereabouts(queues, pulse);
    const accepted = this.#accepted;
    const pieceOf = (subject: string, acceptedAt: number, message: number | undefined): Piece => {
      const first = this.#doneAt.get(subject);
      if (first !== undefined) {
        const doneAt = [first, ...(this.#repeatedAt.get(subject) ?? NEVER)];
        return { subject, acceptedAt, doneAt, state: 'done', queue: undefined };
      }
      const queue = queueOf(subject, message);
      const late = queue === undefined ? 'lost' : 'overdue';
      const state = parking.includes(queue ?? '') ? 'parked' : now - acceptedAt > within ? late : 'pending';
      return { subject, acceptedAt, doneAt: NEVER, state, queue };
    };
    return {
      *[Symbol.iterator]() {
        for (const { at, subjects, first } of accepted) {
          pulse();
          for (let nth = 0; nth < subjects.length; nth++) {
            const subject = subjects[nth];
            if (subject !== undefined) yield pieceOf(subject, at, first && first + nth);
          }
        }
      },
    };
  }

  /** Finds a piece by the message that brought it, or else by its subject, which costs far more. */
  #whereabouts(
    queues: ReadonlyMap<string, Iterable<number>>,
    pulse: () => void,
  ): (subject: string, message?: number) => string | undefined {
    const { parking = [] } = this.#work;
    const last = this.#published.at(-1);
    const originals = new Array<string | undefined>(last ? last.first + last.subjects.length : 0);
    const copies = new Map<string | undefined, string>();
    const parkingLast = [...queues].sort(([a], [b]) => Number(parking.includes(a)) - Number(parking.includes(b)));
    for (const [queue, messages] of parkingLast) {
      for (const message of messages) {
        if (message % BETWEEN_PULSES === 0) pulse();
        const { subjects, first, bringsWork } = this.#batchOf(message);
        if (bringsWork) originals[message] = queue;
        else copies.set(subjects[message - first], queue);
      }
    }
    return (subject, message = 0) => copies.get(subject) ?? originals[message];
  }

  /** A message that an operator has published may be past the end of the batch that this gives. */
  #batchOf(message: number): Sending {
    const published = this.#published;
    const after = firstIndex(0, published.length, (nth) => (published[nth] as Sending).first > message);
    return published[after - 1] ?? NO_SENDING;
  }

  #accept(batch: Batch): void {
    for (const subject of batch.subjects) if (subject !== undefined) this.counts.accepted++;
    this.#accepted.push(batch);
  }

  #finish(subject: string | undefined, now: number): void {
    if (subject === undefined) return;
    const repeats = this.#doneAt.has(subject);
    this.counts[repeats ? 'repeated' : 'done']++;
    if (!repeats) this.#doneAt.set(subject, now);
    else if (!this.#repeatedAt.get(subject)?.push(now)) this.#repeatedAt.set(subject, [now]);
  }
}
