import type { User } from '../admin/user.ts';
import type { Gate, Unavailable } from '../cluster/gate.ts';
import type { ClusterNode } from '../cluster/node.ts';
import { MEMORY } from '../cluster/resources.ts';
import type { CloseCause } from '../events.ts';
import type { NodeTotals } from '../message-stats.ts';
import type { Queue } from '../queues/queue.ts';
import type { Access, Actor, Resource } from '../resource.ts';
import type { Runtime } from '../runtime.ts';
import type { SharedState } from '../shared-state.ts';
import type { Timer } from '../timers.ts';
import type { Vhost } from '../vhost.ts';
import type { Content } from '../wire/content.ts';
import { AmqpError } from '../wire/errors.ts';
import { PROTOCOL_HEADER } from '../wire/frames.ts';
import type { Endpoint, Peer } from '../wire/link.ts';
import type { Method, MethodName } from '../wire/methods.ts';
import { EMPTY_TABLE, type Table, textIn } from '../wire/table.ts';
import { Channel } from './channel.ts';
import { causeOf, closeFields } from './closing.ts';
import { type Addresses, type Ends, endsOf } from './ends.ts';
import { checkTuning, greeting, logIn, vhostFor } from './handshake.ts';
import { Heartbeat } from './heartbeat.ts';
import { MustWait } from './stall.ts';
import { Throttle } from './throttle.ts';
import { Traffic } from './traffic.ts';

/** How long a client has to answer connection.close, and how long one that is past answering is kept waiting. */
const CLOSE_TIMEOUT = 30_000;
const SILENT_CLOSE_DELAY = 3000;

interface Failure {
  during?: MethodName;
  channel?: number;
  patience?: number;
  cause?: CloseCause;
}

export class Connection implements Endpoint, Actor {
  readonly id: number;
  readonly node: ClusterNode;
  readonly ends: Ends;
  readonly connectedAt: number;
  readonly received = new Traffic(PROTOCOL_HEADER.length);
  readonly sent = new Traffic();
  readonly channels = new Map<number, Channel>();
  readonly exclusiveQueues = new Set<Queue>();
  readonly throttle: Throttle;
  readonly totals: NodeTotals;
  state: 'starting' | 'tuning' | 'opening' | 'running' | 'closing' | 'closed' = 'starting';
  clientProperties: Table = EMPTY_TABLE;
  mechanism = '';
  tuning = { channelMax: 0, frameMax: 0, heartbeat: 0 };
  /** These two are set by the handshake, before any channel can ask for them. */
  user!: User;
  vhost!: Vhost;
  readonly #shared: SharedState;
  readonly #runtime: Runtime;
  readonly #peer: Peer;
  readonly #heartbeat: Heartbeat;
  /** Ends an opening or closing handshake that takes too long. */
  readonly #deadline: Timer;
  #writable = true;
  /** What the command in hand has already waited for. */
  #passed: readonly Gate[] | undefined;

  constructor(shared: SharedState, node: ClusterNode, peer: Peer, addresses: Addresses) {
    const { runtime } = shared;
    this.node = node;
    this.id = ++runtime.last.connection;
    this.ends = endsOf(this.id, addresses);
    this.connectedAt = runtime.host.now();
    this.totals = node.totals;
    this.#shared = shared;
    this.#runtime = runtime;
    this.#peer = peer;
    this.throttle = new Throttle(this, runtime, peer, (channel, method, content) =>
      this.handle(channel, method, content),
    );
    this.#deadline = runtime.timer(() => this.drop({ kind: 'socket-lost' }));
    this.#heartbeat = new Heartbeat(runtime, {
      beat: () => {
        this.sent.add();
        peer.heartbeat();
      },
      isDeaf: () => this.throttle.blocked,
      giveUp: () => this.drop({ kind: 'missed-heartbeats' }),
    });
  }

  /** Whether queues may deliver to it. */
  get accepting(): boolean {
    return this.#writable && this.state === 'running' && this.node.running;
  }

  greet(): void {
    const { host, config } = this.#runtime;
    this.node.resources.add(MEMORY.connection, 0);
    this.#shared.connections.add(this);
    this.totals.connectionsOpened++;
    this.#deadline.set(host.now() + this.node.config.handshakeTimeout);
    this.send(0, greeting(config.nodes[0] as string));
  }

  receive(channel: number, method: Method, content?: Content): void {
    this.#heartbeat.heard = true;
    this.received.add(method, content, this.tuning.frameMax);
    this.#runtime.accept(() => this.throttle.pass(channel, method, content));
  }

  heartbeat(): void {
    this.received.add();
    this.hear();
  }

  /** Any bytes from the client are a sign of life. */
  hear(): void {
    this.#heartbeat.heard = true;
  }

  malformed(error: AmqpError): void {
    this.#runtime.accept(() => this.fail(error, { patience: SILENT_CLOSE_DELAY }));
  }

  peerLost(): void {
    this.#runtime.accept(() => this.drop({ kind: 'socket-lost' }));
  }

  /** Back-pressure: while the socket is full, its consumers get nothing and their messages stay in the queues. */
  setWritable(writable: boolean): void {
    this.#writable = writable;
    if (!writable) return;
    this.#runtime.accept(() => {
      for (const channel of this.channels.values()) channel.receiver.resume();
    });
  }

  send(channel: number, method: Method, content?: Content): void {
    this.#heartbeat.sent = true;
    this.sent.add(method, content, this.tuning.frameMax);
    this.#peer.send(channel, method, content);
  }

  afterBatch(task: () => void): void {
    if (this.#peer.afterBatch) this.#peer.afterBatch(task);
    else task();
  }

  supports(capability: string): boolean {
    const capabilities = this.clientProperties.get('capabilities');
    return capabilities?.type === 'table' && capabilities.value.get(capability)?.value === true;
  }

  permit(access: Access, resource: Resource, topicKey?: string): void {
    this.user.permit(access, resource, topicKey);
  }

  waitFor(gate: Gate, refusal: () => Unavailable): void {
    if (this.#passed?.includes(gate) || (gate.instant && gate.isOpenTo(this.node))) return;
    throw new MustWait(gate, refusal());
  }

  /** Carries out a command that is no longer held back. */
  handle(number: number, method: Method, content: Content | undefined, passed?: readonly Gate[]): void {
    const channel = this.channels.get(number);
    this.#passed = passed;
    try {
      if (channel) channel.handle(method, content);
      else if (this.state === 'closing' || this.state === 'closed') this.#finishClosing(method);
      else if (number === 0) this.#control(method);
      else this.#openChannel(number, method);
    } catch (error) {
      if (error instanceof MustWait) channel?.stall.waitAt(error, method, passed ?? []);
      else if (error instanceof AmqpError) this.refuse(channel, error, method.name);
      else throw error;
    }
  }

  refuse(channel: Channel | undefined, error: AmqpError, during: MethodName): void {
    if (channel && !error.endsConnection) channel.fail(error, during);
    else this.fail(error, { during, channel: channel?.number });
  }

  /** Tells the client why, where the protocol has got far enough for that, and waits for its close-ok. */
  fail(
    error: AmqpError,
    { during, channel, patience = CLOSE_TIMEOUT, cause = causeOf(error, during, channel) }: Failure = {},
  ): void {
    const { state } = this;
    if (state === 'closing' || state === 'closed') return;
    const refusedLogin = state === 'starting' && error.code === 403 && this.supports('authentication_failure_close');
    const explains = state === 'running' || state === 'opening' || refusedLogin;
    this.#end('closing', cause);
    const wait = state === 'starting' || !explains ? SILENT_CLOSE_DELAY : this.tuning.heartbeat * 1000 || patience;
    this.#deadline.set(this.#runtime.host.now() + Math.min(wait, patience));
    if (explains)
      this.send(0, { name: 'connection.close', ...closeFields(error, state === 'starting' ? undefined : during) });
  }

  /** Closes the socket. */
  drop(cause: CloseCause): void {
    if (this.state === 'closed') return;
    this.#end('closed', cause);
    this.#deadline.clear();
    if (this.#shared.connections.delete(this)) this.node.resources.add(-MEMORY.connection, 0);
    this.#peer.close();
  }

  #end(state: 'closing' | 'closed', cause: CloseCause): void {
    const before = this.state;
    this.state = state;
    if (before === 'closing') return;
    this.#heartbeat.stop();
    this.throttle.discard();
    const { node, ends, user } = this;
    const unopened = before !== 'running' && {
      unopened: {
        node: node.name,
        name: ends.name,
        state: before,
        lasted: this.#runtime.host.now() - this.connectedAt,
        ...(user && { user: user.name }),
      },
    };
    this.#runtime.observe?.({ type: 'connection-closed', connection: this.id, cause, ...unopened });
    const requeueCause = cause.kind === 'node-stopped' ? cause.kind : 'connection-closed';
    for (const channel of this.channels.values()) channel.close(cause, requeueCause);
    this.channels.clear();
    for (const queue of this.exclusiveQueues) queue.delete('owner-gone');
  }

  #finishClosing({ name }: Method): void {
    if (name === 'connection.close' && this.state === 'closing') this.send(0, { name: 'connection.close-ok' });
    if (name === 'connection.close' || name === 'connection.close-ok') this.drop({ kind: 'by-client' });
  }

  #control(method: Method): void {
    const { state } = this;
    const { config } = this.node;
    if (state === 'starting' && method.name === 'connection.start-ok') {
      this.clientProperties = method.clientProperties;
      this.mechanism = method.mechanism;
      this.user = logIn(method, this.#shared.users, config, this.ends.peer_host);
      this.state = 'tuning';
      const { channelMax, frameMax, heartbeat } = config;
      this.send(0, { name: 'connection.tune', channelMax, frameMax, heartbeat });
    } else if (state === 'tuning' && method.name === 'connection.tune-ok') {
      checkTuning(method, config);
      this.tuning = method;
      this.state = 'opening';
      this.#heartbeat.start(method.heartbeat);
    } else if (state === 'opening' && method.name === 'connection.open') {
      this.#open(method.virtualHost);
    } else if (state === 'running' && method.name === 'connection.close') {
      this.#end('closing', { kind: 'by-client' });
      this.#finishClosing(method);
    } else if (state === 'running' && method.name === 'connection.update-secret') {
      this.send(0, { name: 'connection.update-secret-ok' });
    } else {
      throw new AmqpError('CHANNEL_ERROR', `unexpected method in connection state ${state}`);
    }
  }

  #open(name: string): void {
    this.vhost = vhostFor(this.user, name, this.#shared);
    this.state = 'running';
    this.#deadline.clear();
    const clientName = textIn(this.clientProperties, 'connection_name');
    this.#runtime.observe?.({
      type: 'connection-opened',
      connection: this.id,
      node: this.node.name,
      user: this.user.name,
      vhost: name,
      name: this.ends.name,
      heartbeat: this.tuning.heartbeat,
      ...(clientName && { clientName }),
    });
    this.send(0, { name: 'connection.open-ok' });
  }

  #openChannel(number: number, { name }: Method): void {
    if (this.state !== 'running')
      throw new AmqpError('UNEXPECTED_FRAME', `${name} came before the connection was open`);
    const { channelMax } = this.tuning;
    if (this.channels.size >= (channelMax || Infinity)) {
      const problem = `number of channels opened (${channelMax}) has reached the negotiated channel_max (${channelMax})`;
      this.fail(new AmqpError('NOT_ALLOWED', problem));
      return;
    }
    if (name !== 'channel.open') throw new AmqpError('CHANNEL_ERROR', "expected 'channel.open'");
    this.channels.set(number, new Channel(this, number, this.vhost));
    this.#runtime.observe?.({ type: 'channel-opened', connection: this.id, channel: number });
    this.send(number, { name: 'channel.open-ok' });
  }
}
