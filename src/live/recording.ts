import type { Broker, Content } from '../../broker/index.ts';
import { describeMessage } from '../sim/message-info.ts';
import { Counter } from './counter.ts';
import type { LiveEvent, Part, Present, Unstamped } from './feed.ts';
import { standingOf } from './keyframe.ts';
import { Reels } from './reels.ts';
import { type Sink, Tracer } from './tracer.ts';

/** How often the host calls `tick`, in milliseconds. */
export const TICK = 100;
/** Events that may be kept in one burst, and how many more each tick allows. A message takes about a dozen. */
const BURST = 12_000;
const EACH_TICK = 150;
/** So many bytes of a message's properties cost as much as an event. */
const BYTES_AN_EVENT = 200;
/** Traffic is followed again after this many ticks in a row, each with no more than this many commands. */
const CALM = { ticks: 15, commands: 30 };

/**
 * Records a broker on the real clock, in bounded memory. Light traffic is followed message by message, watched or not.
 * Heavy traffic is counted while a page watches, and otherwise left alone, so that it runs at full speed.
 */
export class Recording implements Sink {
  recording = false;
  readonly broker: Broker;
  readonly tracer = new Tracer(this);
  readonly #reels = new Reels();
  readonly #url: string;
  readonly #now: () => number;
  readonly #described = new Set<number>();
  #part: Part = { events: [], messages: [] };
  #counter: Counter | undefined;
  #began = 0;
  #credit = BURST;
  #calmTicks = 0;
  #announced = '';

  constructor(broker: Broker, url: string, now: () => number) {
    this.broker = broker;
    this.#url = url;
    this.#now = now;
    this.#begin({ counted: false, seamless: false });
  }

  watch(send: (text: string) => void): () => void {
    this.#announced = '';
    return this.#reels.watch(send);
  }

  /** Forgets the past, and with it whatever is no longer there. */
  startOver(): void {
    if (this.recording) this.#begin({ counted: this.#counter !== undefined, seamless: false });
  }

  record(event: Unstamped): void {
    if (!this.recording) return;
    const stamped = event as LiveEvent;
    stamped.t = this.#now() - this.#began;
    if (this.#counter?.count(stamped) === false) return;
    this.#part.events.push(stamped);
    this.#spend(1);
  }

  describe(exchange: string, key: string, content: Content): void {
    if (!this.recording || this.#counter || this.#described.has(content.id)) return;
    this.#described.add(content.id);
    this.#part.messages.push([content.id, describeMessage(exchange, key, content)]);
    this.#spend((content.footprint - content.size) / BYTES_AN_EVENT);
  }

  tick(): void {
    const { tracer } = this;
    const { watched } = this.#reels;
    this.#credit = Math.min(BURST, this.#credit + EACH_TICK);
    this.#calmTicks = tracer.commands > CALM.commands ? 0 : this.#calmTicks + 1;
    tracer.commands = 0;
    for (const tally of this.#counter?.close() ?? []) this.record(tally);
    if (this.#part.events.length > 0) this.#flush();

    const counted = this.#counter !== undefined;
    if (this.recording && !counted) {
      if (this.#reels.full) this.#begin({ counted, seamless: true });
    } else if (this.#calmTicks >= CALM.ticks) this.#begin({ counted: false, seamless: false });
    else if (!watched) this.#stop();
    else if (!counted || this.#reels.full) this.#begin({ counted: true, seamless: false });
    if (watched) this.#announcePresent();
  }

  #begin({ counted, seamless }: { counted: boolean; seamless: boolean }): void {
    const { broker, tracer } = this;
    // Those who are named for the keyframe make their entrance in it, and not again after it.
    this.recording = false;
    const { setup, unlisted, listed } = standingOf(broker, tracer);
    if (!seamless) {
      tracer.forget();
      this.#began = this.#now();
      this.#credit = BURST;
    }
    const t = this.#now() - this.#began;
    const keyframe = { setup: setup.map((event) => ({ ...event, t }) as LiveEvent), unlisted, seamless, counted };
    const messages = listed.map(({ message: { exchange, key, content } }): Part['messages'][number] => {
      return [content.id, describeMessage(exchange, key, content)];
    });
    this.#part = { keyframe, events: [], messages };
    this.#flush();
    this.#described.clear();
    this.#counter = counted ? new Counter(broker) : undefined;
    this.recording = true;
    broker.observe((event) => tracer.observe(event));
  }

  #flush(): void {
    this.#reels.add(this.#part);
    this.#part = { events: [], messages: [] };
  }

  #spend(events: number): void {
    this.#credit -= events;
    if (this.#credit >= 0) return;
    this.#calmTicks = 0;
    this.#stop();
  }

  #stop(): void {
    this.recording = false;
    this.broker.observe(undefined);
    this.#counter = undefined;
    this.#part = { events: [], messages: [] };
    this.#reels.clear();
  }

  #announcePresent(): void {
    const { admin, running } = this.broker;
    const open = [...this.tracer.clients.values()].filter(({ connection }) => connection.state === 'running');
    const present: Present = {
      url: this.#url,
      vhosts: admin.list.vhosts().map(({ name }) => name),
      connections: open.length,
      actors: open.flatMap((client) =>
        client.actor ? [[client.actor.name, client.mayAck && !client.actor.armed]] : [],
      ),
      running,
      memoryAlarm: admin.status().alarms.includes('memory'),
    };
    const text = JSON.stringify(present);
    if (text !== this.#announced) this.#reels.announce({ present });
    this.#announced = text;
  }
}
