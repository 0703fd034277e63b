// The lab's background publishers and consumers, on amqplib.
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import amqp, { type Channel, type ConsumeMessage } from 'amqplib';
import type { ConsumerSpec, PublisherSpec } from '../sim/scenario.ts';
import type { MessageInfo } from '../sim/trace.ts';
import { RECONNECT_AFTER, type Rota, workOn } from '../sim/traffic/habits.ts';
import type { Ending, Life } from './actor.ts';
import { BROKER_URL, sever } from './address.ts';
import type { LabClock } from './clock.ts';
import type { Journal } from './journal.ts';
import type { Territory } from './territory.ts';

export interface Surroundings {
  clock: LabClock;
  territory: Territory;
  journal: Journal;
  /** What each body that the lab has published is about, which does not cross the wire. */
  subjects: Map<string, string>;
  /** Keeps the run from ending until `work` is over. */
  during(work: Promise<unknown>): void;
}

/** What an actor does with each channel that it gets. `lost` aborts when that channel has gone. */
type Behaviour = (channel: Channel, lost: AbortSignal) => Promise<void>;

/** A background actor's one channel. It reconnects whatever goes wrong. */
export class Session implements Life {
  readonly prepared = Promise.resolve();
  readonly #end = Promise.withResolvers<Ending>();
  readonly ended = this.#end.promise;
  readonly #behaviour: Behaviour;
  readonly #around: Surroundings;
  #socket: Socket | undefined;
  #alive = true;

  constructor(behaviour: Behaviour, around: Surroundings) {
    this.#behaviour = behaviour;
    this.#around = around;
  }

  async start(): Promise<void> {
    if (!this.#alive) return;
    const loss = new AbortController();
    loss.signal.onabort = () => {
      this.cut();
      this.#around.during(sleep(RECONNECT_AFTER).then(() => this.start()));
    };
    const lose = (): void => loss.abort();
    try {
      const model = (await amqp.connect(BROKER_URL, { noDelay: true })).on('error', lose).on('close', lose);
      this.#socket = (model.connection as unknown as { stream: Socket }).stream;
      if (!this.#alive) return this.cut();
      const channel = await model.createChannel();
      await this.#behaviour(channel.on('error', lose).on('close', lose).on('cancel', lose), loss.signal);
    } catch {
      lose();
    }
  }

  kill(): void {
    this.#alive = false;
    this.cut();
    this.#end.resolve({ kind: 'killed' });
  }

  cut(): void {
    if (this.#socket) sever(this.#socket);
  }
}

export function publishing(spec: PublisherSpec, rota: Rota, around: Surroundings): Behaviour {
  const { clock, territory, subjects } = around;
  const { exchange } = spec;
  const publishAll = async (channel: Channel, lost: AbortSignal): Promise<void> => {
    // Counting from when each was due keeps late timers from slowing the pace.
    for (let due = clock.now; !rota.finished; due += rota.pause(due)) {
      await clock.until(due);
      await territory.claim(exchange ? { kind: 'exchange', name: exchange } : { kind: 'queue', name: rota.key });
      if (lost.aborted) return;
      const { key, persistent, message } = rota.next();
      const { body, subject, ...options } = { ...message, persistent };
      if (subject) subjects.set(body, subject);
      territory.expiring ||= options.expiration !== undefined;
      channel.publish(exchange, key, Buffer.from(body), options);
    }
  };
  return async (channel, lost) => around.during(publishAll(channel, lost));
}

export function consuming(actor: string, spec: ConsumerSpec, around: Surroundings): Behaviour {
  const { queue, prefetch, consumers = 1, noAck = false } = spec;
  const { clock, territory, journal, subjects } = around;
  return async (channel, lost) => {
    await territory.claim({ kind: 'queue', name: queue });
    await channel.prefetch(prefetch);
    for (let i = 0; i < consumers; i++) {
      let busyUntil = 0;
      const receive = async (delivery: ConsumeMessage): Promise<void> => {
        const start = Math.max(busyUntil, clock.now);
        const message = describe(delivery, subjects);
        const { end, fate } = workOn(spec, () => message, delivery.fields.redelivered, start);
        busyUntil = end;
        await clock.until(end);
        if (lost.aborted || fate === 'never') return;
        if (fate !== 'ack') return channel.reject(delivery, fate === 'requeue');
        channel.ack(delivery);
        journal({ type: 'consumed', actor, queue, body: message.body });
      };
      await channel.consume(queue, (delivery) => delivery && !noAck && around.during(receive(delivery)), {
        noAck,
        arguments: spec.arguments,
      });
    }
  };
}

function describe({ fields, properties, content }: ConsumeMessage, subjects: Map<string, string>): MessageInfo {
  const { messageId, correlationId, replyTo, priority, expiration, headers, deliveryMode } = properties;
  const body = content.toString();
  const named = { subject: subjects.get(body), messageId, correlationId, replyTo, priority, expiration, headers };
  const given = Object.entries(named).filter(([, value]) => value !== undefined);
  const { exchange, routingKey: key } = fields;
  return { exchange, key, body, persistent: deliveryMode === 2, ...Object.fromEntries(given) };
}
