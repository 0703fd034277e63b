// What a node logs of its clients.
import type { CloseCause } from '../../../broker/index.ts';
import type { EventOf, TraceEvent } from '../../sim/trace.ts';
import { channelProcess, connectionProcess, localPid } from '../pids.ts';
import type { Line } from './node.ts';

type Opened = EventOf<'connection-opened'>;
type Refusal = Extract<CloseCause, { kind: 'error' }>;

const SHUTDOWN: Refusal = {
  kind: 'error',
  code: 320,
  text: "CONNECTION_FORCED - broker forced connection closure with reason 'shutdown'",
};

export class ConnectionLines {
  readonly #node: string;
  readonly #open = new Map<number, Opened>();
  #crashed = false;

  constructor(node: string) {
    this.#node = node;
  }

  of(event: TraceEvent): Line[] | undefined {
    if (event.type === 'node-stopped' && event.node === this.#node) this.#crashed = event.how === 'crash';
    if (event.type === 'connection-opened' && event.node === this.#node) {
      this.#open.set(event.connection, event);
      return opening(event);
    }
    if (event.type !== 'connection-closed' && event.type !== 'channel-closed') return undefined;
    const opened = this.#open.get(event.connection);
    if (event.type === 'channel-closed')
      return opened && event.cause.kind === 'error' ? channelError(opened, event.channel, event.cause) : undefined;
    this.#open.delete(event.connection);
    if (event.cause.kind === 'node-stopped')
      return opened && !this.#crashed ? [connectionError(opened, SHUTDOWN)] : undefined;
    return opened ? closing(opened, event) : event.unopened?.node === this.#node ? refusedAtTheDoor(event) : undefined;
  }
}

const titleOf = ({ name, clientName }: Opened): string => (clientName ? `${name} - ${clientName}` : name);

const loginOf = ({ vhost, user }: Opened): string => `vhost: '${vhost}', user: '${user}'`;

/** Such as `not_found` and `no queue 'a' in vhost '/'`. */
function partsOf({ text }: Refusal): [reply: string, explanation: string] {
  const [reply = '', explanation = ''] = text.split(/ - (.*)/s);
  return [reply.toLowerCase(), explanation];
}

function duration(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  if (seconds === 0) return `${Math.floor(milliseconds)}ms`;
  const parts = [`${Math.floor(seconds / 3600)}H`, `${Math.floor(seconds / 60) % 60}M`, `${seconds % 60}s`];
  return parts.slice(seconds >= 3600 ? 0 : seconds >= 60 ? 1 : 2).join(', ');
}

function opening(opened: Opened): Line[] {
  const { connection, name, clientName, user, vhost } = opened;
  const lines = [
    `accepting AMQP connection ${name}`,
    ...(clientName ? [`connection ${name} has a client-provided name: ${clientName}`] : []),
    `connection ${titleOf(opened)}: user '${user}' authenticated and granted access to vhost '${vhost}'`,
  ];
  return [['info', connectionProcess(connection), lines.join('\n')]];
}

function channelError(opened: Opened, channel: number, cause: Refusal): Line[] {
  const process = channelProcess(opened.connection, channel);
  const [reply, explanation] = partsOf(cause);
  const text = `Channel error on connection ${localPid(connectionProcess(opened.connection))} (${opened.name}, ${loginOf(opened)}), channel ${channel}:
operation ${cause.operation ?? 'none'} caused a channel exception ${reply}: ${explanation}`;
  const warning: Line[] = cause.logged ? [['warning', process, cause.logged]] : [];
  return [...warning, ['error', process, text]];
}

function connectionError(opened: Opened, cause: Refusal): Line {
  const process = connectionProcess(opened.connection);
  const [reply, explanation] = partsOf(cause);
  const text = `Error on AMQP connection ${localPid(process)} (${titleOf(opened)}, ${loginOf(opened)}, state: running), channel ${cause.channel ?? 0}:
 operation ${cause.operation ?? 'none'} caused a connection exception ${reply}: ${JSON.stringify(explanation)}`;
  return ['error', process, text];
}

function closing(opened: Opened, { cause, t }: EventOf<'connection-closed'>): Line[] {
  const process = connectionProcess(opened.connection);
  const lasted = `duration: '${duration(t - opened.t)}'`;
  const about = `(${titleOf(opened)}, ${loginOf(opened)}, ${lasted})`;
  const abruptly = `closing AMQP connection ${localPid(process)}`;
  if (cause.kind === 'socket-lost')
    return [['warning', process, `${abruptly} ${about}:\nclient unexpectedly closed TCP connection`]];
  if (cause.kind === 'missed-heartbeats')
    return [
      [
        'error',
        process,
        `${abruptly} (${titleOf(opened)}, ${lasted}):\nmissed heartbeats from client, timeout: ${opened.heartbeat}s`,
      ],
    ];
  const closed: Line = ['info', process, `closing AMQP connection ${about}`];
  return cause.kind === 'error' ? [connectionError(opened, cause), closed] : [closed];
}

function refusedAtTheDoor({ connection, cause, unopened }: EventOf<'connection-closed'>): Line[] | undefined {
  if (!unopened || cause.kind !== 'error') return undefined;
  const { name, state, user, lasted } = unopened;
  const process = connectionProcess(connection);
  const who = user === undefined ? '' : `user: '${user}', `;
  const reason = cause.logged ?? partsOf(cause)[1];
  return [
    ['info', process, `accepting AMQP connection ${name}`],
    ['error', process, `Error on AMQP connection ${localPid(process)} (${name}, ${who}state: ${state}):\n${reason}`],
    [
      'info',
      process,
      `closing AMQP connection (${name}, ${who && `vhost: 'none', ${who}`}duration: '${duration(lasted)}')`,
    ],
  ];
}
