// Publishing and getting.
import { type Content, type Method, type MethodOf, plainTable } from '../../../../broker/index.ts';
import { ACK_MODES, type Answers, answersTo, type Errand } from '../../../sim/effects/errands.ts';
import { type Body, bodyOf, tableIn, textIn } from '../body.ts';
import { type Call, type Route, requireVhost } from '../call.ts';
import { badRequest, crash, json, NotModelled, notAuthorised, type Response, refusal } from '../message.ts';
import { exchangeAt, queueAt } from './topology.ts';

/** How long a replicated queue or an alarm is given to let an errand finish, in steps that double. */
const PATIENCE = 60_000;

const NUMBERS = { delivery_mode: 255, priority: 255, timestamp: Number.MAX_SAFE_INTEGER };
const TEXTS = [
  'content_type',
  'content_encoding',
  'correlation_id',
  'reply_to',
  'expiration',
  'message_id',
  'type',
  'user_id',
  'app_id',
  'cluster_id',
];

const camel = (name: string): string => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const snake = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const loginOf = ({ request, at, user }: Call) => ({
  node: request.node,
  vhost: at.vhost,
  user: user.name,
  password: request.login?.password ?? '',
});

async function run({ site }: Call, errand: Errand): Promise<Answers['heard']> {
  site.apply(errand);
  const answers = answersTo(errand) as Answers;
  for (let pause = 1; !answers.over; pause *= 2) {
    if (pause > PATIENCE) throw new NotModelled('a request that the broker leaves unanswered for a minute');
    await site.wait(pause);
  }
  if (closeIn(answers.heard)?.replyCode === 530) throw notAuthorised('Access refused.');
  return answers.heard;
}

function closeIn(heard: Answers['heard']): MethodOf<'channel.close' | 'connection.close'> | undefined {
  const isClose = (method: Method) => method.name === 'channel.close' || method.name === 'connection.close';
  return heard.map(({ method }) => method).find(isClose);
}

function shortText(body: Body, key: string): string {
  const text = textIn(body, key);
  if (new TextEncoder().encode(text).length > 255) throw crash();
  return text;
}

/** Unknown properties are passed over. */
function propertiesIn(given: Body): object {
  const numbers = Object.entries(NUMBERS).filter(([key]) => key in given);
  for (const [key, most] of numbers) {
    const value = given[key] as number;
    if (!Number.isInteger(value) || value < 0 || value > most) throw crash();
  }
  return Object.fromEntries([
    ...numbers.map(([key]) => [camel(key), given[key]]),
    ...TEXTS.filter((key) => key in given).map((key) => [camel(key), shortText(given, key)]),
    ...('headers' in given ? [['headers', tableIn(given, 'headers')]] : []),
  ]);
}

function bytesIn({ payload, payload_encoding: encoding }: Body): number[] {
  if (typeof payload !== 'string') throw badRequest('payload_not_string');
  if (encoding === 'string') return [...new TextEncoder().encode(payload)];
  if (encoding !== 'base64') throw badRequest(['unsupported_encoding', encoding]);
  try {
    return [...atob(payload)].map((char) => char.charCodeAt(0));
  } catch {
    throw badRequest(['not_base64', payload]);
  }
}

async function publish(call: Call): Promise<Response> {
  requireVhost(call);
  const exchange = exchangeAt(call)?.name;
  if (exchange === undefined) throw refusal(404, 'not_found', 'exchange_not_found');
  const body = bodyOf(call, 'routing_key', 'properties', 'payload', 'payload_encoding');
  const message = {
    key: shortText(body, 'routing_key'),
    properties: propertiesIn(tableIn(body, 'properties')),
    bytes: bytesIn(body),
  };
  const heard = await run(call, { type: 'publish-message', ...loginOf(call), exchange, ...message });
  const has = (name: Method['name']): boolean => heard.some(({ method }) => method.name === name);
  const close = closeIn(heard);
  if (close) throw badRequest(`${close.replyCode} ${close.replyText}`);
  if (has('basic.nack')) throw badRequest('Unable to publish message. Check queue limits.');
  return json({ routed: !has('basic.return') });
}

function payloadOf(bytes: Uint8Array, encoding: unknown): { payload: string; payload_encoding: string } {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  if (encoding === 'auto' && !text.includes('\uFFFD')) return { payload: text, payload_encoding: 'string' };
  return { payload: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')), payload_encoding: 'base64' };
}

function propertiesOf({ properties: { headers, ...rest } }: Content): object {
  const entries = Object.entries({ ...rest, headers: headers && plainTable(headers) }).filter(
    ([, value]) => value !== undefined,
  );
  return entries.length > 0 ? Object.fromEntries(entries.map(([name, value]) => [snake(name), value])) : [];
}

async function get(call: Call): Promise<Response> {
  requireVhost(call);
  if (!queueAt(call)) throw refusal(404, 'not_found', 'queue_not_found');
  const { ackmode, count, encoding, truncate } = bodyOf(call, 'ackmode', 'count', 'encoding');
  const ackMode = ACK_MODES.find((mode) => mode === ackmode);
  if (!ackMode) throw badRequest(`Invalid ackmode value: ${ackmode}. Valid values are: ${ACK_MODES.join(', ')}`);
  if (encoding !== 'auto' && encoding !== 'base64')
    throw badRequest('Unsupported encoding. Please use auto or base64.');
  if (!Number.isInteger(Number(count))) throw badRequest(['not_integer', count]);
  const heard = await run(call, {
    type: 'get-messages',
    ...loginOf(call),
    queue: call.at.name,
    count: Number(count),
    ackMode,
  });
  const close = closeIn(heard);
  if (close?.replyCode === 403) throw notAuthorised(close.replyText);
  if (close) throw badRequest(close.replyText.replace(/^\w+ -/, String(close.replyCode)));
  return json(
    heard.flatMap(({ method, content }) => {
      if (method.name !== 'basic.get-ok' || !content) return [];
      const { redelivered, exchange, routingKey: routing_key, messageCount: message_count } = method;
      const shown = payloadOf(
        content.body.subarray(0, truncate === undefined ? undefined : Number(truncate)),
        encoding,
      );
      return {
        payload_bytes: content.body.length,
        redelivered,
        exchange,
        routing_key,
        message_count,
        properties: propertiesOf(content),
        ...shown,
      };
    }),
  );
}

export const MESSAGE_ROUTES: Route[] = [
  { path: 'exchanges/:vhost/:name/publish', needs: 'vhost', methods: { POST: publish } },
  { path: 'queues/:vhost/:name/get', needs: 'vhost', methods: { POST: get } },
];
