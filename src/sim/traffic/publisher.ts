import type { Content } from '../../../broker/index.ts';
import type { Burst } from '../manifest.ts';
import type { Process } from '../process.ts';
import type { Outgoing, PublisherSpec } from '../scenario.ts';
import { contentsOf } from './content.ts';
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
    const methods: Burst['methods'] = [];
    const messages: Outgoing[] = [];
    let method: Burst['methods'][number] | undefined;
    let pause: number;
    do {
      const { key: routingKey, message } = rota.next();
      if (method?.routingKey !== routingKey)
        method = { name: 'basic.publish', exchange, routingKey, mandatory: false, immediate: false };
      methods.push(method);
      messages.push(message);
      pause = rota.pause(clock.now);
    } while (recorder.large && pause === 0 && !rota.finished && messages.length < BURST);
    const contents = contentsOf(messages);
    session.publish({ methods, contents });
    messages.forEach(({ subject }, nth) => {
      const info = subject && recorder.messages[(contents[nth] as Content).id - 1];
      if (info) info.subject = subject;
    });
    // The next burst waits for this one to land, so that a million are never on the way at once.
    return messages.length === BURST ? Math.max(pause, latency) : pause;
  }
}
