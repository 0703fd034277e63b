import { type Content, type Method, type MethodOf, REPLY_TO } from '../../broker/index.ts';
import type { Process } from './process.ts';
import type { Hop } from './trace.ts';

export type Load = Pick<Hop, 'cargo' | 'messages'>;

type Publish = MethodOf<'basic.publish'>;

/** Messages for one exchange that are sent together, and the method of each. */
export interface Burst {
  methods: Publish[];
  contents: Content[];
}

/** Loads that travel as one hop. They must have the same cargo. */
export function together(loads: Load[]): Load {
  const messages: number[] = [];
  for (const load of loads) for (const message of load.messages) messages.push(message);
  return { cargo: (loads[0] as Load).cargo, messages };
}

interface Subscription {
  queue: string;
  noAck: boolean;
}

/** What the numbers on one channel stand for, learnt from the frames that pass. */
class ChannelLedger {
  /** The queue that an empty name means. */
  lastDeclared = '';
  /** Consumes and gets that await their answer, oldest first. */
  readonly requests: Subscription[] = [];
  readonly consumers = new Map<string, Subscription>();
  readonly deliveries = new Map<number, { message: number; queue: string }>();
  readonly unconfirmed = new Map<number, { message: number; exchange: string }>();
  /** Counts from the moment that confirms are turned on. */
  publishes: number | undefined;
}

/** Each service call is searched for all of these, so a long run must forget the old ones. */
const REMEMBERED_SUBJECTS = 200;
/** A large run remembers only this many beyond the messages that are unsettled. */
const SETTLED_SUBJECTS = 20;

type Settling = { deliveryTag: number; multiple?: boolean };

function covered<Item>(open: Map<number, Item>, { deliveryTag, multiple }: Settling): [number, Item][] {
  if (multiple) return [...open].filter(([tag]) => deliveryTag === 0 || tag <= deliveryTag);
  const item = open.get(deliveryTag);
  return item ? [[deliveryTag, item]] : [];
}

function take<Item>(open: Map<number, Item>, method: Settling): Item[] {
  const only = method.multiple ? undefined : open.get(method.deliveryTag);
  if (only && open.delete(method.deliveryTag)) return [only];
  return covered(open, method).map(([tag, item]) => {
    open.delete(tag);
    return item;
  });
}

/** Says which messages each frame on a link is about, so that the trace can follow them over the wire. */
export class Manifest {
  readonly #process: Process;
  readonly #channels = new Map<number, ChannelLedger>();

  constructor(process: Process) {
    this.#process = process;
  }

  /** The messages that this frame would publish or settle. */
  concernedBy(channel: number, method: Method): number[] {
    if (method.name === 'basic.publish') return [this.#process.world.recorder.published + 1];
    if (method.name !== 'basic.ack' && method.name !== 'basic.nack' && method.name !== 'basic.reject') return [];
    return covered(this.#ledger(channel).deliveries, method).map(([, { message }]) => message);
  }

  outbound(channel: number, method: Method, content?: Content): Load | undefined {
    return this.#outbound(channel, method, content) ?? this.#bare('method', channel, method);
  }

  /** Numbers the messages. */
  publish(channel: number, { methods, contents }: Burst): Load {
    const ledger = this.#ledger(channel);
    const { world, actor } = this.#process;
    const { exchange } = methods[0] as Publish;
    const messages = contents.map((content, nth) => {
      const message = world.recorder.addMessage(exchange, (methods[nth] as Publish).routingKey, content);
      content.id = message;
      if (ledger.publishes !== undefined) ledger.unconfirmed.set(++ledger.publishes, { message, exchange });
      return message;
    });
    world.attendant?.published(actor, contents);
    return { cargo: { kind: 'publish', exchange }, messages };
  }

  inbound(channel: number, method: Method, content?: Content): Load | undefined {
    if (method.name === 'basic.get-empty') this.#process.world.lull.note(true);
    return this.#inbound(channel, method, content) ?? this.#bare('method-back', channel, method);
  }

  #bare(kind: 'method' | 'method-back', channel: number, { name }: Method): Load | undefined {
    const { frames } = this.#process.world;
    if (!frames || !this.#process.program) return undefined;
    return { cargo: { kind, exchange: frames.towards, method: name, channel }, messages: [] };
  }

  #outbound(channel: number, method: Method, content?: Content): Load | undefined {
    const ledger = this.#ledger(channel);
    switch (method.name) {
      case 'basic.publish':
        return content && this.publish(channel, { methods: [method], contents: [content] });
      case 'basic.ack':
      case 'basic.nack':
      case 'basic.reject': {
        const settled = take(ledger.deliveries, method);
        const messages = settled.map(({ message }) => message);
        for (const message of messages) this.#process.holding.delete(message);
        const kind = method.name === 'basic.ack' ? 'ack' : 'nack';
        const named = method.name === 'basic.reject' && { reject: true as const };
        return settled[0] && { cargo: { kind, queue: settled[0].queue, ...named }, messages };
      }
      case 'basic.consume':
      case 'basic.get': {
        const queue = method.queue || ledger.lastDeclared;
        ledger.requests.push({ queue, noAck: method.noAck });
        return method.name === 'basic.get' ? { cargo: { kind: 'get', queue }, messages: [] } : undefined;
      }
      case 'confirm.select':
        ledger.publishes ??= 0;
        return undefined;
      case 'channel.close':
      case 'channel.close-ok':
        this.#forget(channel);
        return undefined;
      default:
        return undefined;
    }
  }

  #inbound(channel: number, method: Method, content?: Content): Load | undefined {
    const ledger = this.#ledger(channel);
    switch (method.name) {
      case 'basic.deliver':
      case 'basic.get-ok': {
        const source = 'consumerTag' in method ? ledger.consumers.get(method.consumerTag) : ledger.requests.shift();
        if (!source || !content) return undefined;
        if (!source.noAck) ledger.deliveries.set(method.deliveryTag, { message: content.id, queue: source.queue });
        // A large run keeps nothing of a message to look up when it arrives.
        const process = this.#process;
        if (process.program && process.world.recorder.large) {
          const open = source.noAck ? REMEMBERED_SUBJECTS : process.holding.size + ledger.deliveries.size;
          this.#remember(
            content.properties.messageId,
            content.id,
            Math.min(REMEMBERED_SUBJECTS, open + SETTLED_SUBJECTS),
          );
        }
        // That name stands for an address that the broker makes up, and that each reply has as its key.
        const queue = source.queue === REPLY_TO ? method.routingKey : source.queue;
        const cargo = { kind: 'deliver', queue, noAck: source.noAck, redelivered: method.redelivered } as const;
        return { cargo, messages: [content.id] };
      }
      case 'basic.get-empty': {
        const request = ledger.requests.shift();
        return request && { cargo: { kind: 'empty', queue: request.queue }, messages: [] };
      }
      case 'basic.return':
        return content && { cargo: { kind: 'return', exchange: method.exchange }, messages: [content.id] };
      case 'basic.ack':
      case 'basic.nack': {
        const answered = take(ledger.unconfirmed, method);
        const messages = answered.map(({ message }) => message);
        const kind = method.name === 'basic.ack' ? 'confirm' : 'refusal';
        return answered[0] && { cargo: { kind, exchange: answered[0].exchange }, messages };
      }
      case 'basic.consume-ok': {
        const request = ledger.requests.shift();
        if (request) ledger.consumers.set(method.consumerTag, request);
        return undefined;
      }
      case 'queue.declare-ok':
        ledger.lastDeclared = method.queue;
        return undefined;
      case 'channel.open-ok':
        this.#forget(channel);
        return undefined;
      default:
        return undefined;
    }
  }

  received(load: Load | undefined): void {
    if (load?.cargo.kind !== 'deliver') return;
    const { holding, world } = this.#process;
    for (const message of load.messages) {
      if (!load.cargo.noAck) holding.add(message);
      if (world.recorder.large) continue;
      const { subject, messageId } = world.recorder.messages[message - 1] ?? {};
      for (const name of [subject, messageId]) this.#remember(name, message);
    }
  }

  close(): void {
    for (const channel of this.#channels.keys()) this.#forget(channel);
  }

  #remember(name: string | undefined, message: number, most = REMEMBERED_SUBJECTS): void {
    const { subjects } = this.#process;
    if (name) subjects.set(name, message);
    while (subjects.size > most) subjects.delete(subjects.keys().next().value as string);
  }

  #forget(channel: number): void {
    for (const { message } of this.#ledger(channel).deliveries.values()) this.#process.holding.delete(message);
    this.#channels.delete(channel);
  }

  #ledger(channel: number): ChannelLedger {
    if (!this.#channels.has(channel)) this.#channels.set(channel, new ChannelLedger());
    return this.#channels.get(channel) as ChannelLedger;
  }
}
