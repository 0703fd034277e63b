import type { Publish } from '../manifest.ts';
import type { Process } from '../process.ts';
import type { PublisherSpec } from '../scenario.ts';
import { contentOf } from './content.ts';
import { Rota } from './habits.ts';
import { Session } from './session.ts';

/** In a large run, up to this many messages with no pause between them cross the network as one. */
const BURST = 1_000;

export class Publisher {
  readonly rota: Rota;
  readonly #spec: PublisherSpec;

  constructor(spec: PublisherSpec) {
    this.#spec = spec;
    this.rota = new Rota(spec);
  }

  run(process: Process): void {
    let ticking = false;
    const tick = (): void => {
      ticking = session.ready && !this.rota.finished;
      if (ticking) process.after(this.#publish(process, session), tick);
    };
    const session = new Session(process, {
      opened: () => {
        if (this.#spec.confirms) session.write({ name: 'confirm.select', noWait: true });
        if (!ticking) tick();
      },
    });
  }

  /** Gives the pause that follows. */
  #publish({ world: { clock, recorder, latency } }: Process, session: Session): number {
    const { rota } = this;
    const { exchange } = this.#spec;
    const burst: (Publish & { subject: string | undefined })[] = [];
    let method: Publish['method'] | undefined;
    let pause: number;
    do {
      const { key: routingKey, persistent, message } = rota.next();
      if (method?.routingKey !== routingKey)
        method = { name: 'basic.publish', exchange, routingKey, mandatory: false, immediate: false };
      burst.push({ method, content: contentOf(message, persistent), subject: message.subject });
      pause = rota.pause(clock.now);
    } while (recorder.large && pause === 0 && !rota.finished && burst.length < BURST);
    session.publish(burst);
    for (const { content, subject } of burst) {
      const info = subject && recorder.messages[content.id - 1];
      if (info) info.subject = subject;
    }
    // The next burst waits for this one to land, so that a million are never on the way at once.
    return burst.length === BURST ? Math.max(pause, latency) : pause;
  }
}
