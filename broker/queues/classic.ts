import { MEMORY } from '../cluster/resources.ts';
import type { RequeueCause } from '../events.ts';
import type { Message } from '../message.ts';
import { label } from '../resource.ts';
import { AmqpError, preconditionFailed } from '../wire/errors.ts';
import { ClassicStore } from './classic-store.ts';
import { ClassicTurns } from './classic-turns.ts';
import type { Consumer, Delivery, Entry, Session } from './consumer.ts';
import type { Outcome } from './queue.ts';
import { WorkQueue } from './work-queue.ts';

export class ClassicQueue extends WorkQueue {
  readonly type = 'classic';
  protected readonly store = new ClassicStore(this.spec.arguments);
  readonly #turns = new ClassicTurns(this.singleActive);
  /** The overflow rule before the latest change of settings. A queue starts, and restarts, with drop-head. */
  #droppedHead = true;
  /** The queue still notices when one of these closes, though its consumer is gone: it had been sent something. */
  readonly #remembered = new WeakSet<Session>();

  override get activeConsumer(): Consumer | undefined {
    return this.#turns.active;
  }

  enqueue(message: Message): boolean {
    const { overflow, messageTtl, deadLetterExchange } = this.settings;
    if (overflow !== 'drop-head' && this.exceedsLimit(1, message.content.size)) {
      return this.refuse(message, overflow === 'reject-publish-dlx' ? this.deadLetterExchange : undefined);
    }
    // A waiting consumer gets it before any limit or TTL is looked at. Only such a message stays in memory.
    const consumer = this.#turns.take();
    const entry = this.entryFor(message, consumer ? message.content.footprint + MEMORY.unacked : 0);
    if (consumer || (messageTtl === 0 && deadLetterExchange === undefined)) {
      this.reportEnqueued(entry, consumer ? 0 : this.ready);
      if (consumer) this.deliver(entry, consumer);
      else this.kill(entry, 'expired');
      return true;
    }
    this.reportEnqueued(entry, this.store.push(entry));
    // RabbitMQ takes the head to be unchanged otherwise, even if this entry has overtaken it by priority.
    if (this.#dropOverflow() || this.ready === 1) this.#dropExpired();
    return true;
  }

  get(session: Session, noAck: boolean, send: (entry: Entry) => void): void {
    this.touch();
    const entry = this.store.shift();
    if (!entry) return;
    this.handOut(entry, session, noAck);
    this.#dropExpired();
    send(entry);
  }

  checkConsumer({ exclusive }: Consumer): void {
    const [other] = this.consumers;
    if (exclusive ? other || this.singleActive : other?.exclusive) {
      throw new AmqpError('ACCESS_REFUSED', `${label(this)} in exclusive use`);
    }
  }

  subscribe(consumer: Consumer): void {
    this.addConsumer(consumer);
    this.#turns.add(consumer);
    this.#dispatch();
  }

  cancel(consumer: Consumer): void {
    this.removeConsumer(consumer);
    if (consumer.delivered > 0) this.#remembered.add(consumer.session);
    this.#lose([consumer], [], 'channel-closed');
  }

  settle(session: Session, deliveries: Delivery[], outcome: Outcome): void {
    this.countSettled(deliveries);
    this.#turns.recall(session);
    if (outcome === 'ack') for (const { entry } of deliveries) this.acknowledge(entry, session);
    else if (outcome === 'reject') for (const entry of this.store.byPriority(deliveries)) this.kill(entry, 'rejected');
    else this.#takeBack(deliveries, outcome);
    this.#dispatch();
  }

  release(session: Session, deliveries: Delivery[], cause: RequeueCause): void {
    const leaving = this.removeSession(session);
    if (leaving.length + deliveries.length > 0 || this.#remembered.has(session)) this.#lose(leaving, deliveries, cause);
  }

  resume(session: Session): void {
    this.#turns.recall(session);
    this.#dispatch();
  }

  stop(how: 'shutdown' | 'crash'): void {
    if (!this.spec.durable) {
      this.delete('not-durable');
      return;
    }
    this.#droppedHead = true;
    for (const entry of this.dismantle()) {
      this.footprint.add(-entry.memory, 0);
      entry.memory = 0;
      // After a crash the queue cannot tell what it had delivered, so it marks everything.
      if (how === 'crash') entry.returns ||= 1;
      if (entry.message.content.persistent) this.store.putBack(entry);
      else this.discard(entry, 'not-persistent');
    }
  }

  reconfigure(): void {
    this.stopTimers();
    this.touch();
    // RabbitMQ applies new limits before a new overflow rule, so the old rule has one last say.
    if (this.#droppedHead) this.dropOverflow();
    else this.#dropOverflow();
    this.#droppedHead = this.settings.overflow === 'drop-head';
    this.#dropExpired();
  }

  override touch(): void {
    const { expires } = this.settings;
    if (expires < Infinity && this.consumers.size === 0 && this.up) {
      this.expiryTimer.set(this.runtime.host.now() + expires);
    }
  }

  override checkDeletion(ifUnused: boolean, ifEmpty: boolean): void {
    if (ifEmpty && this.ready > 0) throw preconditionFailed(`${label(this)} not empty`);
    if (ifUnused && this.consumers.size > 0) throw preconditionFailed(`${label(this)} in use`);
  }

  protected messageExpired(): void {
    this.#dropExpired();
  }

  #lose(consumers: Consumer[], deliveries: Delivery[], cause: RequeueCause): void {
    this.#turns.remove(consumers);
    this.countSettled(deliveries);
    // A node that crashes deletes nothing on its way down.
    if (this.spec.autoDelete && consumers.length > 0 && this.consumers.size === 0 && !this.home.crashed) {
      this.delete('auto-delete', deliveries);
      return;
    }
    this.touch();
    this.#takeBack(deliveries, cause);
    this.#dispatch();
  }

  #takeBack(deliveries: Delivery[], cause: RequeueCause): void {
    for (const { entry } of deliveries) this.requeue(entry, cause);
    if (!this.up) return;
    this.#dropOverflow();
    this.#dropExpired();
  }

  #dispatch(): void {
    while (this.ready > 0) {
      const consumer = this.#turns.take();
      if (!consumer) return;
      this.deliver(this.store.shift() as Entry, consumer);
      this.#dropExpired();
    }
  }

  #dropOverflow(): boolean {
    return this.settings.overflow === 'drop-head' && this.dropOverflow();
  }

  #dropExpired(): void {
    const next = this.dropExpired();
    if (next < this.ttlTimer.due) this.ttlTimer.set(next);
  }
}
