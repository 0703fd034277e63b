import type { DeathReason, RequeueCause } from '../events.ts';
import type { Exchange } from '../exchanges/exchange.ts';
import type { Message } from '../message.ts';
import type { Consumer, Entry, Session } from './consumer.ts';
import { deadLetter } from './dead-letter.ts';
import { Queue } from './queue.ts';

/** The ready entries, in the order in which they will leave. */
export interface Store {
  readonly length: number;
  /** Of the bodies. */
  readonly bytes: number;
  peek(): Entry | undefined;
  first(most: number): Entry[];
  shift(): Entry | undefined;
  /** These two give the number of entries ahead of the one added. */
  push(entry: Entry): number;
  putBack(entry: Entry): number;
}

/** What classic and quorum queues share: an entry goes to one consumer, and can expire, overflow or be dead-lettered. */
export abstract class WorkQueue extends Queue {
  protected abstract readonly store: Store;
  protected readonly ttlTimer = this.runtime.timer(() => this.messageExpired());
  protected readonly expiryTimer = this.runtime.timer(() => this.expireIfUnused());
  protected readonly singleActive = this.spec.arguments.get('x-single-active-consumer')?.value === true;

  protected abstract messageExpired(): void;

  get ready(): number {
    return this.store.length;
  }

  override get readyBytes(): number {
    return this.store.bytes;
  }

  first(most: number): Entry[] {
    return this.store.first(most);
  }

  purge(): number {
    const entries = this.takeReady();
    for (const entry of entries) this.discard(entry, 'purged');
    return entries.length;
  }

  protected takeReady(): Entry[] {
    return Array.from({ length: this.store.length }, () => this.store.shift() as Entry);
  }

  protected dismantle(): Entry[] {
    this.stopTimers();
    return this.takeReady();
  }

  protected stopTimers(): void {
    this.ttlTimer.clear();
    this.expiryTimer.clear();
  }

  protected expireIfUnused(): void {
    if (this.consumerCount === 0) this.delete('expired');
  }

  protected entryFor(message: Message, memory: number, shortestTtl = 0): Entry {
    const { expiration } = message.content.properties;
    const ttl =
      expiration === undefined ? this.settings.messageTtl : Math.min(Number(expiration), this.settings.messageTtl);
    return this.createEntry(
      message,
      memory,
      ttl < Infinity ? this.runtime.host.now() + Math.max(ttl, shortestTtl) : undefined,
    );
  }

  protected exceedsLimit(extraCount: number, extraBytes: number): boolean {
    const { store, settings } = this;
    return store.length + extraCount > settings.maxLength || store.bytes + extraBytes > settings.maxBytes;
  }

  /** Gives whether it dropped anything. */
  protected dropOverflow(): boolean {
    const { length } = this.store;
    while (this.exceedsLimit(0, 0)) this.kill(this.store.shift() as Entry, 'maxlen');
    return this.store.length < length;
  }

  /** Only the head is ever looked at. Gives the time at which the new head expires. */
  protected dropExpired(): number {
    for (;;) {
      const expiresAt = this.store.peek()?.expiresAt;
      if (expiresAt === undefined || expiresAt > this.runtime.host.now()) return expiresAt ?? Infinity;
      this.kill(this.store.shift() as Entry, 'expired');
    }
  }

  protected deliver(entry: Entry, consumer: Consumer): void {
    this.handOut(entry, consumer.session, consumer.noAck, consumer);
    consumer.session.deliver(consumer, entry);
  }

  protected handOut(entry: Entry, session: Session, noAck: boolean, consumer?: Consumer): void {
    this.reportDelivered(entry, session, noAck, consumer);
    if (noAck) this.charge(-1, entry.message, entry.memory);
  }

  protected acknowledge(entry: Entry, session: Session): void {
    this.charge(-1, entry.message, entry.memory);
    this.runtime.observe?.({
      type: 'acked',
      vhost: this.vhost.name,
      message: entry.message.content.id,
      entry: entry.id,
      queue: this.name,
      connection: session.connectionId,
    });
  }

  protected requeue(entry: Entry, cause: RequeueCause, ahead = this.store.putBack(entry)): void {
    entry.returns++;
    this.runtime.observe?.({ type: 'requeued', ...this.about(entry), ahead, cause });
  }

  protected get deadLetterExchange(): Exchange | undefined {
    const name = this.settings.deadLetterExchange;
    return name === undefined ? undefined : this.vhost.exchanges.get(name);
  }

  protected kill(entry: Entry, reason: DeathReason): void {
    const exchange = this.deadLetterExchange;
    const name = this.settings.deadLetterExchange;
    this.discard(
      entry,
      reason,
      name === undefined ? name : exchange ? { deadLetterTo: name } : { missingExchange: name },
    );
    this.sendDeadLetter(entry.message, reason, exchange);
  }

  protected sendDeadLetter(message: Message, reason: DeathReason, exchange: Exchange | undefined): void {
    if (exchange) deadLetter(this, exchange, message, reason);
  }

  protected refuse(message: Message, deadLetterTo?: Exchange): false {
    this.runtime.observe?.({
      type: 'refused',
      vhost: this.vhost.name,
      message: message.content.id,
      queue: this.name,
      ...(deadLetterTo && { deadLetterTo: deadLetterTo.name }),
    });
    if (deadLetterTo) deadLetter(this, deadLetterTo, message, 'maxlen');
    return false;
  }
}
