import { MEMORY } from '../cluster/resources.ts';
import type { DeathReason, RequeueCause } from '../events.ts';
import type { Exchange } from '../exchanges/exchange.ts';
import type { Message } from '../message.ts';
import { label } from '../resource.ts';
import type { Content } from '../wire/content.ts';
import { AmqpError } from '../wire/errors.ts';
import { long } from '../wire/table.ts';
import { type Consumer, type Delivery, type Entry, refuseSharedPrefetch, type Session } from './consumer.ts';
import { DeadLetterOutbox } from './dead-letter-outbox.ts';
import type { Outcome, Sender } from './queue.ts';
import { QuorumGate } from './quorum-gate.ts';
import { QuorumStore } from './quorum-store.ts';
import { QuorumTurns } from './quorum-turns.ts';
import { WorkQueue } from './work-queue.ts';

/** It checks x-expires only this often. */
const TICK = 5000;

/** The state machine of a quorum queue. In a cluster, its Raft log decides when each command reaches it. */
export class QuorumQueue extends WorkQueue {
  readonly type = 'quorum';
  protected readonly store = new QuorumStore();
  readonly #turns = new QuorumTurns(this.singleActive);
  readonly #outbox = new DeadLetterOutbox(this, () => this.#step());
  readonly #gate = new QuorumGate();
  /** Unsettled gets, and cancelled consumers that hold deliveries: the queue counts both as consumers. */
  readonly #lingering = new Set<Entry | Consumer>();
  /** Consumers on nodes that are lost. */
  readonly #suspended = new WeakSet<Consumer>();
  /** Its ticks count from here. Unset while it is down. */
  #startedAt: number | undefined;
  #commands = 0;

  override get commands(): number {
    return this.#commands;
  }

  override get consumerCount(): number {
    return this.consumers.size - this.#turns.waiting.length + this.#lingering.size;
  }

  override get activeConsumer(): Consumer | undefined {
    return this.#turns.active;
  }

  enqueue(message: Message, sender?: Sender): boolean {
    if (sender && !this.#gate.admits(sender)) return this.refuse(message);
    // A TTL of 0 is stretched to 1 ms so that a waiting consumer still gets the message.
    const entry = this.entryFor(message, MEMORY.quorumMessage, 1);
    this.reportEnqueued(entry, this.store.push(entry));
    this.#commit();
    return true;
  }

  get(session: Session, noAck: boolean, send: (entry: Entry) => void): void {
    if (this.singleActive) {
      throw new AmqpError(
        'RESOURCE_LOCKED',
        `cannot obtain access to locked ${label(this)}. basic.get operations are not supported by <<"quorum">> queues with single active consumer`,
      );
    }
    this.#markUsed();
    this.dropExpired();
    const entry = this.store.shift();
    if (entry) {
      this.handOut(entry, session, noAck);
      if (noAck) this.dropExpired();
      else this.#lingering.add(entry);
      send(entry);
    }
    this.#commit();
  }

  override purge(): number {
    const count = super.purge();
    this.store.startRound();
    this.#commit();
    return count;
  }

  checkConsumer(consumer: Consumer): void {
    refuseSharedPrefetch(consumer);
  }

  subscribe(consumer: Consumer): void {
    this.addConsumer(consumer);
    this.#turns.add(consumer);
    this.#commit();
  }

  cancel(consumer: Consumer): void {
    this.removeConsumer(consumer);
    this.#turns.remove(consumer);
    if (consumer.unacked > 0) this.#lingering.add(consumer);
    this.#markUsed();
    this.#commit();
  }

  settle(session: Session, deliveries: Delivery[], outcome: Outcome): void {
    const consumer = deliveries[0]?.consumer;
    // With no delivery limit, each requeue is a command of its own.
    const singly = this.settings.deliveryLimit === Infinity && outcome !== 'ack' && outcome !== 'reject';
    for (const batch of singly ? deliveries.map((delivery) => [delivery]) : [deliveries]) {
      this.#takeBack(session, batch, outcome, outcome === 'reject');
      if (consumer && this.consumers.has(consumer)) this.#turns.offer(consumer);
      this.#commit();
    }
  }

  release(session: Session, deliveries: Delivery[], cause: RequeueCause): void {
    const leaving = this.removeSession(session);
    for (const consumer of leaving) this.#turns.remove(consumer);
    if (leaving.length > 0) this.#markUsed();
    this.#takeBack(session, deliveries.toSorted(byHolder), cause, true);
    this.#commit();
  }

  override suspend(session: Session, deliveries: Delivery[]): void {
    for (const consumer of this.consumers) {
      if (consumer.session !== session) continue;
      this.#turns.remove(consumer);
      this.#suspended.add(consumer);
    }
    this.#takeBack(session, deliveries.toSorted(byHolder), 'node-lost', true);
    this.#step();
  }

  resume(session: Session): void {
    for (const consumer of this.consumers) {
      if (consumer.session !== session) continue;
      if (this.reaches(session.node) && this.#suspended.delete(consumer)) this.#turns.add(consumer);
      else this.#turns.offer(consumer);
    }
    this.#step();
  }

  stop(): void {
    this.stopTimers();
    this.#outbox.pause();
    this.#startedAt = undefined;
  }

  reconfigure(): void {
    const starting = this.#startedAt === undefined;
    this.#startedAt ??= this.runtime.host.now();
    if (!this.#atLeastOnce) this.#outbox.clear();
    else if (starting) this.runtime.later(() => this.#outbox.resume());
    this.#markUsed();
    this.#step();
  }

  override checkDeletion(ifUnused: boolean, ifEmpty: boolean): void {
    if (!ifUnused && !ifEmpty) return;
    throw new AmqpError(
      'NOT_IMPLEMENTED',
      `cannot delete ${label(this)}. queue.delete operations with if-${ifUnused ? 'unused' : 'empty'} flag set are not supported by quorum queues`,
    );
  }

  override contentOf(entry: Entry): Content {
    const count = deliveryCount(entry);
    return count > 0 ? entry.message.content.with({}, [['x-delivery-count', long(count)]]) : entry.message.content;
  }

  override isRedelivery(entry: Entry): boolean {
    return deliveryCount(entry) > 0;
  }

  protected messageExpired(): void {
    this.#step();
  }

  protected override inherit(heir: Consumer, from: Consumer): void {
    heir.unacked++;
    this.#lingering.delete(from);
  }

  protected override dismantle(): Entry[] {
    this.#outbox.clear();
    return super.dismantle();
  }

  protected override sendDeadLetter(message: Message, reason: DeathReason, exchange: Exchange | undefined): void {
    if (this.#atLeastOnce) this.#outbox.add(message, reason);
    else super.sendDeadLetter(message, reason, exchange);
  }

  get #rejectsWhenFull(): boolean {
    return this.settings.overflow === 'reject-publish';
  }

  get #atLeastOnce(): boolean {
    const { deadLetterStrategy, deadLetterExchange } = this.settings;
    return deadLetterStrategy === 'at-least-once' && deadLetterExchange !== undefined && this.#rejectsWhenFull;
  }

  #takeBack(session: Session, deliveries: Delivery[], outcome: Outcome, failed: boolean): void {
    this.countSettled(deliveries);
    for (const { entry, consumer } of deliveries) {
      if (!consumer?.unacked && this.#lingering.delete(consumer ?? entry)) this.#markUsed();
      if (failed) entry.message = withFailure(entry.message);
      if (outcome === 'ack') this.acknowledge(entry, session);
      else if (outcome === 'reject') this.kill(entry, 'rejected');
      else if (entry.returns >= this.settings.deliveryLimit) this.kill(entry, 'delivery_limit');
      else if (failed || this.settings.deliveryLimit < Infinity) this.requeue(entry, outcome);
      // A message that may loop for ever goes to the back, so that the Raft log can still be cut.
      else this.requeue(entry, outcome, this.store.putLast(entry, this.runtime.last.entry));
    }
  }

  #commit(): void {
    this.#commands++;
    this.#step();
  }

  /** What follows every command: deliver what can be delivered, and only then look at the limits. */
  #step(): void {
    if (!this.up || this.deleted) return;
    this.#turns.elect();
    for (this.dropExpired(); this.ready > 0; this.dropExpired()) {
      const consumer = this.#turns.take();
      if (!consumer) break;
      this.deliver(this.store.shift() as Entry, consumer);
      this.#turns.offer(consumer);
    }
    if (!this.#rejectsWhenFull) this.dropOverflow();
    this.#gate.update(this.ready + this.#outbox.count, this.store.bytes + this.#outbox.bytes, this.settings);
    this.ttlTimer.set(this.store.peek()?.expiresAt ?? Infinity);
  }

  #markUsed(): void {
    const { expires } = this.settings;
    if (expires === Infinity || this.#startedAt === undefined) {
      this.expiryTimer.clear();
      return;
    }
    const ticks = Math.floor((this.runtime.host.now() + expires - this.#startedAt) / TICK) + 1;
    this.expiryTimer.set(this.#startedAt + ticks * TICK);
  }
}

/** Until it first comes back here, a dead letter shows the failures that it had in other quorum queues. */
function deliveryCount({ returns, message }: Entry): number {
  return returns || (message.annotations?.failures ?? 0);
}

function withFailure(message: Message): Message {
  return { ...message, annotations: { ...message.annotations, failures: (message.annotations?.failures ?? 0) + 1 } };
}

/** Consumers, oldest first; then gets, whose tags RabbitMQ compares as text. */
function byHolder(a: Delivery, b: Delivery): number {
  if (a.consumer && b.consumer) return a.consumer.id - b.consumer.id;
  if (a.consumer || b.consumer) return a.consumer ? -1 : 1;
  return String(a.tag) < String(b.tag) ? -1 : 1;
}
