import type { EffectivePolicy } from '../admin/policies.ts';
import { storedSize } from '../backlog.ts';
import { Footprint } from '../cluster/footprint.ts';
import { type ClusterNode, namesOf } from '../cluster/node.ts';
import type { Placement } from '../cluster/placement.ts';
import { MEMORY } from '../cluster/resources.ts';
import type { BindingRef, BrokerEvent, DeleteCause, DiscardCause, QueueKind, RequeueCause } from '../events.ts';
import type { Binding } from '../exchanges/binding.ts';
import type { Message } from '../message.ts';
import { MessageStats } from '../message-stats.ts';
import type { Actor, Resource } from '../resource.ts';
import type { Runtime } from '../runtime.ts';
import type { Vhost } from '../vhost.ts';
import type { Content } from '../wire/content.ts';
import type { Table } from '../wire/table.ts';
import type { Consumer, Delivery, Entry, Session } from './consumer.ts';
import { resolveSettings, type Settings } from './settings.ts';

export interface QueueSpec {
  readonly name: string;
  readonly durable: boolean;
  readonly autoDelete: boolean;
  /** The connection that holds it exclusively. */
  readonly owner: Actor | undefined;
  readonly arguments: Table;
}

/** What becomes of a delivery: it is done, it is refused for good, or it goes back for the cause given. */
export type Outcome = 'ack' | 'reject' | RequeueCause;

/** Whoever hands a queue a message and waits to hear whether it was taken. */
export type Sender = object;

/** What all types of queue share: their place in the vhost, and the books on every entry and consumer. */
export abstract class Queue implements Resource {
  abstract readonly type: QueueKind;
  readonly kind = 'queue';
  readonly vhost: Vhost;
  readonly runtime: Runtime;
  readonly name: string;
  readonly spec: QueueSpec;
  /** By which the default exchange reaches it. */
  readonly implicitBinding: BindingRef;
  readonly incoming = new Set<Binding>();
  readonly consumers = new Set<Consumer>();
  /** The channels that have consumed or fetched from it. */
  readonly sessions = new Set<Session>();
  readonly stats = new MessageStats();
  readonly footprint = new Footprint();
  /** Of the messages that it holds, ready or not. */
  readonly bodies = { bytes: 0, persistent: 0, persistentBytes: 0 };
  /** The node of a classic queue, or the latest leader of a replicated one. */
  home: ClusterNode;
  /** Only in a cluster. */
  placement: Placement | undefined;
  restarts = 0;
  policy!: EffectivePolicy;
  settings!: Settings;
  unacked = 0;
  deleted = false;
  /** The last routing that reached it. */
  routeMark = 0;
  #directory: Map<string, Queue> | undefined;

  constructor(vhost: Vhost, spec: QueueSpec, home: ClusterNode) {
    this.home = home;
    this.vhost = vhost;
    this.runtime = vhost.runtime;
    this.name = spec.name;
    this.spec = spec;
    this.implicitBinding = { source: '', destination: spec.name, to: 'queue', key: spec.name };
  }

  abstract get ready(): number;
  /** False if the queue turns it away. Dead letters have no sender. */
  abstract enqueue(message: Message, sender?: Sender): boolean;
  /** basic.get. `send` must be called for the entry, if there is one, before anything else is delivered. */
  abstract get(session: Session, noAck: boolean, send: (entry: Entry) => void): void;
  /** The ready entries nearest the head, which stay where they are. */
  abstract first(most: number): Entry[];
  abstract purge(): number;
  /** Throws if this consumer may not join. */
  abstract checkConsumer(consumer: Consumer): void;
  abstract subscribe(consumer: Consumer): void;
  abstract cancel(consumer: Consumer): void;
  /** The deliveries all went to one consumer, or are one basic.get. */
  abstract settle(session: Session, deliveries: Delivery[], outcome: Outcome): void;
  /** A channel has closed: its consumers go, and its deliveries come back. */
  abstract release(session: Session, deliveries: Delivery[], cause: RequeueCause): void;
  /** A channel that could take nothing may be able to again. */
  abstract resume(session: Session): void;
  /** Its node has stopped, or its majority is lost. */
  abstract stop(how: 'shutdown' | 'crash'): void;
  /** The settings are new, or it is available again. */
  abstract reconfigure(): void;
  /** Stops its timers, and gives up every entry that no channel holds. */
  protected abstract dismantle(): Entry[];

  /** The number that queue.declare-ok reports. */
  get consumerCount(): number {
    return this.consumers.size;
  }

  get readyBytes(): number {
    return this.bodies.bytes;
  }

  /** Only a queue with a single active consumer has one. */
  get activeConsumer(): Consumer | undefined {
    return undefined;
  }

  get nodes(): ClusterNode[] {
    return this.placement?.nodes ?? [this.home];
  }

  /** False while its node is down, or it has no leader with a majority. */
  get up(): boolean {
    return this.placement ? this.placement.available : this.home.running;
  }

  /** How many commands a Raft log of it would have been given. */
  get commands(): number {
    return 0;
  }

  /** Whether it can deliver to a consumer on `node`. */
  reaches(node: ClusterNode): boolean {
    return !this.placement || this.placement.reaches(node);
  }

  /** Like `enqueue`, from any node of a cluster: the answer may take any time. */
  offer(from: ClusterNode, message: Message, sender?: Sender, answer = (_taken: boolean): void => {}): void {
    if (this.deleted) answer(true);
    else if (this.placement) this.placement.enqueue(from, message, sender, answer);
    else answer(this.enqueue(message, sender));
  }

  /** The nodes that it reaches may have changed. */
  refresh(): void {
    for (const session of this.sessions) this.resume(session);
  }

  /** The session's node is lost, and may come back: its deliveries return, and its consumers wait. */
  suspend(_session: Session, _deliveries: Delivery[]): void {}

  /** Counts a message as stored on its nodes or, with -1, as gone. */
  charge(count: 1 | -1, message: Message, memory = 0): void {
    const bytes = count * storedSize(message);
    const { size, persistent } = message.content;
    this.bodies.bytes += count * size;
    if (persistent && this.spec.durable) {
      this.bodies.persistent += count;
      this.bodies.persistentBytes += count * size;
    }
    this.runtime.backlog.add(bytes);
    this.footprint.add(count * memory, bytes);
  }

  /** A declaration counts as use. */
  touch(): void {}

  checkDeletion(_ifUnused: boolean, _ifEmpty: boolean): void {}

  contentOf(entry: Entry): Content {
    return entry.message.content;
  }

  isRedelivery(entry: Entry): boolean {
    return entry.returns > 0;
  }

  open(directory: Map<string, Queue>): void {
    const { name, type: kind, spec } = this;
    this.#directory = directory.set(name, this);
    spec.owner?.exclusiveQueues?.add(this);
    const [vhost, durable, exclusive] = [this.vhost.name, spec.durable, spec.owner !== undefined];
    const members = this.placement && kind !== 'classic' && { members: namesOf(this.nodes) };
    this.runtime.observe?.({
      type: 'queue-declared',
      vhost,
      queue: name,
      kind,
      durable,
      exclusive,
      node: this.home.name,
      ...members,
    });
    this.footprint.add(MEMORY.queue, 0);
    this.footprint.moveTo(this.nodes);
    this.applyPolicy();
  }

  applyPolicy(): void {
    const policy = this.vhost.policies.effective(this.name, this.type);
    if (this.policy && policy.policy === this.policy.policy && policy.operatorPolicy === this.policy.operatorPolicy)
      return;
    this.policy = policy;
    this.settings = resolveSettings(this.type, this.spec.arguments, policy.definition);
    if (this.up) this.reconfigure();
  }

  delete(cause: DeleteCause, alreadyTaken: Delivery[] = []): void {
    this.deleted = true;
    this.#directory?.delete(this.name);
    this.spec.owner?.exclusiveQueues?.delete(this);
    for (const consumer of this.consumers) this.removeConsumer(consumer);
    const held = [...this.sessions].flatMap((session) => session.unsettled().filter(({ queue }) => queue === this));
    const loss = cause === 'not-durable' ? 'not-persistent' : cause === 'wiped' ? cause : 'queue-deleted';
    const inTransit = [...(this.placement?.inTransit.keys() ?? [])];
    for (const delivery of [...alreadyTaken, ...inTransit, ...held]) this.abandon(delivery, loss);
    for (const entry of this.dismantle()) this.discard(entry, loss);
    for (const session of this.sessions) session.loseQueue(this);
    this.footprint.moveTo([]);
    if (this.placement) this.runtime.cluster.remove(this.placement);
    for (const binding of this.incoming) binding.remove();
    this.runtime.observe?.({ type: 'queue-deleted', vhost: this.vhost.name, queue: this.name, cause });
  }

  /** The queue is going, with this delivery still out. */
  protected abandon({ entry }: Delivery, cause: DiscardCause): void {
    this.discard(entry, cause);
  }

  /** Unless this charges the heir for the delivery, settling it widens the heir's prefetch. */
  protected inherit(_heir: Consumer, _from: Consumer): void {}

  protected addConsumer(consumer: Consumer): void {
    this.consumers.add(consumer);
    // RabbitMQ knows a consumer by channel and tag, so one that reuses a tag takes over what was left unacked.
    for (const delivery of consumer.session.unsettled()) {
      if (delivery.queue !== this || delivery.consumer?.tag !== consumer.tag) continue;
      this.inherit(consumer, delivery.consumer);
      delivery.consumer = consumer;
    }
    const { prefetch, noAck } = consumer;
    this.runtime.observe?.({ type: 'consumer-started', ...this.#aboutConsumer(consumer), prefetch, noAck });
  }

  protected removeConsumer(consumer: Consumer): void {
    this.consumers.delete(consumer);
    this.runtime.observe?.({ type: 'consumer-stopped', ...this.#aboutConsumer(consumer) });
  }

  /** Gives the consumers that left with the session. */
  protected removeSession(session: Session): Consumer[] {
    this.sessions.delete(session);
    const leaving = [...this.consumers].filter((consumer) => consumer.session === session);
    for (const consumer of leaving) this.removeConsumer(consumer);
    return leaving;
  }

  protected createEntry(message: Message, memory = 0, expiresAt?: number): Entry {
    this.charge(1, message, memory);
    return { id: ++this.runtime.last.entry, message, expiresAt, returns: 0, memory };
  }

  protected reportEnqueued(entry: Entry, ahead: number): void {
    const { vhost, name: queue } = this;
    this.runtime.observe?.({
      type: 'enqueued',
      vhost: vhost.name,
      message: entry.message.content.id,
      entry: entry.id,
      queue,
      ahead,
    });
  }

  protected reportDelivered(entry: Entry, session: Session, noAck: boolean, consumer?: Consumer): void {
    const { observe } = this.runtime;
    if (observe) {
      // Spreads cost more than the delivery itself, so the commonest events are written out.
      const event: BrokerEvent = {
        type: 'delivered',
        vhost: this.vhost.name,
        message: entry.message.content.id,
        entry: entry.id,
        queue: this.name,
        connection: session.connectionId,
        redelivered: this.isRedelivery(entry),
        noAck,
      };
      if (consumer) event.consumer = consumer.id;
      observe(event);
    }
    if (consumer) consumer.delivered++;
    if (noAck) return;
    this.unacked++;
    if (consumer) consumer.unacked++;
  }

  protected countSettled(deliveries: Delivery[]): void {
    this.unacked -= deliveries.length;
    for (const { consumer } of deliveries) if (consumer) consumer.unacked--;
  }

  protected discard(
    entry: Entry,
    cause: DiscardCause,
    fate?: { deadLetterTo: string } | { missingExchange: string },
  ): void {
    this.charge(-1, entry.message, entry.memory);
    const { vhost, name: queue } = this;
    this.runtime.observe?.({
      type: 'discarded',
      vhost: vhost.name,
      message: entry.message.content.id,
      entry: entry.id,
      queue,
      cause,
      ...fate,
    });
  }

  protected about(entry: Entry): { vhost: string; message: number; entry: number; queue: string } {
    return { vhost: this.vhost.name, message: entry.message.content.id, entry: entry.id, queue: this.name };
  }

  #aboutConsumer({ id, session }: Consumer): { vhost: string; connection: number; consumer: number; queue: string } {
    return { vhost: this.vhost.name, connection: session.connectionId, consumer: id, queue: this.name };
  }
}
