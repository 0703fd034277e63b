import type { ClusterNode } from '../cluster/node.ts';
import type { Message } from '../message.ts';
import { label } from '../resource.ts';
import type { Vhost } from '../vhost.ts';
import { AmqpError, preconditionFailed } from '../wire/errors.ts';
import { EMPTY_TABLE, type Table, textIn } from '../wire/table.ts';
import { type Consumer, type Delivery, type Entry, refuseSharedPrefetch, type Session } from './consumer.ts';
import { type Outcome, Queue, type QueueSpec } from './queue.ts';
import { parseAge } from './settings.ts';
import { asStored } from './stream-content.ts';
import { type LogRecord, StreamLog } from './stream-log.ts';

export const MAX_SEGMENT_SIZE = 3_000_000_000;

/** Every consumer reads the whole log from a place of its own. Settling a delivery only makes room for the next. */
export class StreamQueue extends Queue {
  readonly type = 'stream';
  readonly #log = new StreamLog();
  readonly #positions = new Map<Consumer, number>();
  /** How far each node's replica has got. A reader is served by its own node, with or without a majority. */
  readonly #replicated = new Map<ClusterNode, number>();

  constructor(vhost: Vhost, spec: QueueSpec, home: ClusterNode) {
    super(vhost, spec, home);
    if (Number(spec.arguments.get('x-stream-max-segment-size-bytes')?.value) > MAX_SEGMENT_SIZE) {
      throw preconditionFailed('Exceeded max value for x-stream-max-segment-size-bytes');
    }
    const filterSize = Number(spec.arguments.get('x-stream-filter-size-bytes')?.value ?? 16);
    if (!(filterSize >= 16 && filterSize <= 255))
      throw preconditionFailed('Invalid value for  x-stream-filter-size-bytes');
  }

  first(most: number): Entry[] {
    return this.#log.first(most);
  }

  get ready(): number {
    return this.#log.nextOffset - this.#log.firstOffset;
  }

  override get commands(): number {
    return this.#log.nextOffset;
  }

  /** Its readers live in their channels, so the stream itself knows of none. */
  override get consumerCount(): number {
    return 0;
  }

  enqueue(message: Message): boolean {
    const entry = this.createEntry({ ...message, content: asStored(message, this.#log.nextOffset) });
    this.reportEnqueued(entry, this.ready);
    const rolled = this.#log.append(entry, this.runtime.host.now(), this.settings.segmentSize);
    this.refresh();
    if (rolled) this.reconfigure();
    entry.message.content.compact();
    return true;
  }

  get(): never {
    throw this.#unsupported('basic.get');
  }

  purge(): never {
    throw this.#unsupported('queue.purge');
  }

  checkConsumer(consumer: Consumer): void {
    if (consumer.prefetch === 0)
      throw preconditionFailed(`consumer prefetch count is not set for stream ${label(this)}`);
    if (consumer.noAck) {
      throw new AmqpError('NOT_IMPLEMENTED', `automatic acknowledgement not supported by stream ${label(this)}`);
    }
    refuseSharedPrefetch(consumer);
    if (!this.nodes.includes(consumer.session.node))
      throw preconditionFailed(`stream ${label(this)} does not have a running replica on the local node`);
  }

  subscribe(consumer: Consumer): void {
    this.addConsumer(consumer);
    this.#positions.set(consumer, this.#startOffset(consumer.arguments));
    this.#feed(consumer);
  }

  cancel(consumer: Consumer): void {
    this.removeConsumer(consumer);
  }

  settle(session: Session, deliveries: Delivery[], outcome: Outcome): void {
    this.countSettled(deliveries);
    const type = outcome === 'ack' ? 'acked' : 'released';
    for (const { entry } of deliveries)
      this.runtime.observe?.({ type, ...this.about(entry), connection: session.connectionId });
    this.resume(session);
  }

  release(session: Session, deliveries: Delivery[], cause: Outcome): void {
    this.removeSession(session);
    this.settle(session, deliveries, cause);
  }

  resume(session: Session): void {
    for (const consumer of this.consumers) if (consumer.session === session) this.#feed(consumer);
  }

  override refresh(): void {
    for (const node of this.placement?.nodes ?? []) {
      if (this.runtime.cluster.network.carries(this.home, node)) this.#replicated.set(node, this.#log.nextOffset);
    }
    for (const consumer of this.consumers) this.#feed(consumer);
  }

  stop(): void {}

  reconfigure(): void {
    const { maxBytes, maxAge } = this.settings;
    for (const entry of this.#log.trim(maxBytes, this.runtime.host.now() - maxAge)) this.discard(entry, 'retention');
  }

  protected dismantle(): Entry[] {
    return this.#log.takeAll();
  }

  /** The entry is still in the log, and ends with it. */
  protected override abandon(): void {}

  protected override removeConsumer(consumer: Consumer): void {
    super.removeConsumer(consumer);
    this.#positions.delete(consumer);
  }

  #startOffset(args: Table): number {
    const { firstOffset, nextOffset } = this.#log;
    const field = args.get('x-stream-offset');
    if (!field || field.value === 'next') return nextOffset;
    if (field.value === 'first') return firstOffset;
    if (field.value === 'last') return nextOffset - 1;
    if (field.type === 'timestamp') return this.#log.offsetAt(Number(field.value) * 1000);
    if (field.type === 'longstr') return this.#log.offsetAt(this.runtime.host.now() - (parseAge(field.value) ?? 0));
    return Number(field.value);
  }

  #feed(consumer: Consumer): void {
    const { session } = consumer;
    let offset = Math.max(this.#positions.get(consumer) as number, this.#log.firstOffset);
    const end = this.placement ? (this.#replicated.get(session.node) ?? 0) : this.#log.nextOffset;
    while (offset < end && consumer.unacked < consumer.prefetch && session.accepting) {
      const { entry } = this.#log.at(offset++) as LogRecord;
      if (!passesFilter(consumer.arguments, entry.message)) continue;
      this.reportDelivered(entry, session, false, consumer);
      session.deliver(consumer, entry);
    }
    this.#positions.set(consumer, offset);
  }

  #unsupported(method: string): AmqpError {
    return new AmqpError('NOT_IMPLEMENTED', `${method} not supported by stream queues ${label(this)}`);
  }
}

function passesFilter(args: Table, { content }: Message): boolean {
  const filter = args.get('x-stream-filter');
  const wanted = filter?.type === 'array' ? filter.value : filter?.type === 'longstr' ? [filter] : undefined;
  if (!wanted) return true;
  const value = textIn(content.properties.headers ?? EMPTY_TABLE, 'x-stream-filter-value');
  if (value === undefined) return args.get('x-stream-match-unfiltered')?.value === true;
  return wanted.some((field) => field.value === value);
}
