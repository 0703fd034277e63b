// What is offered and checked between connection.start and connection.open-ok.
import type { User } from '../admin/user.ts';
import type { NodeConfig } from '../config.ts';
import type { SharedState } from '../shared-state.ts';
import type { Vhost } from '../vhost.ts';
import { AmqpError } from '../wire/errors.ts';
import { MIN_FRAME_MAX } from '../wire/frames.ts';
import type { Method, MethodOf } from '../wire/methods.ts';
import { DecodeError, Reader } from '../wire/reader.ts';
import { type Table, tableFrom, textIn } from '../wire/table.ts';
import { readTable } from '../wire/table-codec.ts';
import { Writer } from '../wire/writer.ts';

const CAPABILITIES = `publisher_confirms exchange_exchange_bindings basic.nack consumer_cancel_notify connection.blocked
  consumer_priorities authentication_failure_close per_consumer_qos direct_reply_to`.split(/\s+/);

const SERVER_PROPERTIES = tableFrom({
  capabilities: Object.fromEntries(CAPABILITIES.map((name) => [name, true])),
  information: 'A model of RabbitMQ, for teaching. It keeps nothing on disk.',
  product: 'Warren',
  version: '4.2.5',
});

const LOOPBACK = /^(127\.|(\[?::1|localhost)\b|::ffff:127\.)/;

export function greeting(clusterName: string): Method {
  return {
    name: 'connection.start',
    versionMajor: 0,
    versionMinor: 9,
    serverProperties: new Map(SERVER_PROPERTIES).set('cluster_name', { type: 'longstr', value: clusterName }),
    mechanisms: 'PLAIN AMQPLAIN ANONYMOUS',
    locales: 'en_US',
  };
}

export function logIn(
  { mechanism, response }: MethodOf<'connection.start-ok'>,
  users: ReadonlyMap<string, User>,
  { loopbackUsers }: NodeConfig,
  address: string,
): User {
  const [name = '', password] = credentials(mechanism, response);
  const user = users.get(name);
  const known = user?.hasPassword(password);
  if (user && known && (LOOPBACK.test(address) || !loopbackUsers.includes(name))) return user;
  const refusal = new AmqpError(
    'ACCESS_REFUSED',
    `Login was refused using authentication mechanism ${mechanism}. For details see the broker logfile.`,
  );
  refusal.logged = `${mechanism} login refused: user '${name}' ${known ? 'can only connect via localhost' : '- invalid credentials'}`;
  throw refusal;
}

function credentials(mechanism: string, response: string): (string | undefined)[] {
  if (mechanism === 'PLAIN') return response.split('\0').slice(1);
  if (mechanism === 'ANONYMOUS') return ['guest', 'guest'];
  if (mechanism !== 'AMQPLAIN')
    throw new AmqpError('COMMAND_INVALID', `unknown authentication mechanism '${mechanism}'`);
  const table = tableIn(response);
  return [textIn(table, 'LOGIN'), textIn(table, 'PASSWORD')];
}

/** AMQPLAIN's response is a field table without its length. */
function tableIn(response: string): Table {
  const writer = new Writer();
  writer.text(4, response);
  try {
    return readTable(new Reader(writer.take()));
  } catch (error) {
    throw error instanceof DecodeError ? new AmqpError('SYNTAX_ERROR', `AMQPLAIN response: ${error.message}`) : error;
  }
}

export function checkTuning({ frameMax, channelMax }: MethodOf<'connection.tune-ok'>, config: NodeConfig): void {
  checkRange('frame_max', frameMax, MIN_FRAME_MAX, config.frameMax);
  checkRange('channel_max', channelMax, 1, config.channelMax);
}

/** Zero means no limit, from either side. */
function checkRange(field: string, value: number, min: number, max: number): void {
  const tooLow = value !== 0 && value < min;
  if (!tooLow && (value || Infinity) <= (max || Infinity)) return;
  const bound = tooLow
    ? `lower than the minimum allowed value (${min})`
    : `higher than the maximum allowed value (${max})`;
  const asked = field === 'channel_max' && value === 0 ? '0 (no limit)' : value;
  throw new AmqpError('NOT_ALLOWED', `negotiated ${field} = ${asked} is ${bound}`);
}

export function vhostFor(user: User, name: string, { vhosts, connections }: SharedState): Vhost {
  const vhost = vhosts.get(name);
  if (!vhost) throw new AmqpError('NOT_ALLOWED', `vhost ${name} not found`);
  const refusal = `access to vhost '${name}' refused for user '${user.name}'`;
  if (!user.permissions.has(name)) throw new AmqpError('NOT_ALLOWED', refusal);
  const limit = vhost.limits['max-connections'] ?? -1;
  if (limit >= 0 && [...connections].filter((each) => each.vhost === vhost && each.state === 'running').length >= limit)
    throw new AmqpError('NOT_ALLOWED', `${refusal}: connection limit (${limit}) is reached`);
  return vhost;
}
