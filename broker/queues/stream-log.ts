import { Deque } from '../deque.ts';
import { firstIndex } from '../lists.ts';
import type { Entry } from './consumer.ts';

/** About what a chunk's header and a message's own framing take in a segment file. */
const RECORD_OVERHEAD = 100;

export interface LogRecord {
  readonly entry: Entry;
  readonly time: number;
}

interface Segment {
  records: number;
  bytes: number;
  newest: number;
}

/** An append-only log that is trimmed a whole segment at a time. Each message is a chunk of its own. */
export class StreamLog {
  firstOffset = 0;
  readonly #records = new Deque<LogRecord>();
  readonly #segments: Segment[] = [];
  #bytes = 0;

  get nextOffset(): number {
    return this.firstOffset + this.#records.length;
  }

  at(offset: number): LogRecord | undefined {
    return this.#records.at(offset - this.firstOffset);
  }

  first(most: number): Entry[] {
    return this.#records.first(most).map(({ entry }) => entry);
  }

  offsetAt(time: number): number {
    return firstIndex(this.firstOffset, this.nextOffset, (offset) => (this.at(offset) as LogRecord).time >= time);
  }

  /** Gives whether it began a new segment. */
  append(entry: Entry, time: number, segmentSize: number): boolean {
    const rolls = (this.#segments.at(-1)?.bytes ?? Infinity) >= segmentSize;
    if (rolls) this.#segments.push({ records: 0, bytes: 0, newest: time });
    const segment = this.#segments.at(-1) as Segment;
    const bytes = entry.message.content.size + RECORD_OVERHEAD;
    segment.records++;
    segment.bytes += bytes;
    segment.newest = time;
    this.#bytes += bytes;
    this.#records.push({ entry, time });
    return rolls;
  }

  /** Drops old segments, never the last, and gives their entries. */
  trim(maxBytes: number, oldestTime: number): Entry[] {
    const dropped: Entry[] = [];
    while (this.#segments.length > 1) {
      const { records, bytes, newest } = this.#segments[0] as Segment;
      if (this.#bytes <= maxBytes && newest >= oldestTime) break;
      this.#segments.shift();
      this.#bytes -= bytes;
      this.firstOffset += records;
      for (let i = 0; i < records; i++) dropped.push((this.#records.shift() as LogRecord).entry);
    }
    return dropped;
  }

  takeAll(): Entry[] {
    return this.#records.takeAll().map(({ entry }) => entry);
  }
}
