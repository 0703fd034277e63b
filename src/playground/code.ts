// The amqplib program that does what an actor's settings say, for its owner to go on from.
import { hostOf } from '../sim/scenario.ts';
import { dropUnusedFile, replace } from './edits.ts';
import { USUAL } from './fresh.ts';
import { defined } from './lists.ts';
import { literal } from './literal.ts';
import type { Consumer, Draft, Producer, Program, Sketch } from './sketch.ts';
import { freeName } from './things.ts';

const numbered = (text: string): string =>
  text.includes('{n}') ? text.split('{n}').map(literal).join(' + n + ') : literal(text);

const pause = (mean: number, uneven?: boolean): string =>
  `await sleep(${uneven ? `-${mean} * Math.log(1 - Math.random())` : mean});`;

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

function opening({ vhost, user, password, nodes }: Producer | Consumer, channel: string): string[] {
  const login = user === undefined ? '' : `${encodeURIComponent(user)}:${encodeURIComponent(password ?? 'guest')}@`;
  const url = `amqp://${login}${nodes?.[0] ? hostOf(nodes[0]) : 'localhost'}${vhost === '/' ? '' : `/${encodeURIComponent(vhost)}`}`;
  return [
    "import amqp from 'amqplib';",
    "import { setTimeout as sleep } from 'node:timers/promises';",
    '',
    `const conn = await amqp.connect(${literal(url)});`,
    `const ch = await conn.${channel}();`,
  ];
}

function producerCode(producer: Producer): string[] {
  const { exchange, keys, count, confirms, uneven, every = USUAL.every } = producer;
  const { body, messageId, persistent = true, ...properties } = producer.message ?? (USUAL.message as Draft);
  const options = [
    `persistent: ${persistent},`,
    ...(messageId === undefined ? [] : [`messageId: ${numbered(messageId)},`]),
    ...Object.entries(properties).map(([name, value]) => `${name}: ${literal(value)},`),
  ];
  return [
    ...opening(producer, confirms ? 'createConfirmChannel' : 'createChannel'),
    `const keys = ${literal(keys)};`,
    '',
    `for (let n = 1; ${count === undefined ? '' : `n <= ${count}`}; n++) {`,
    ...indented([
      'const key = keys[(n - 1) % keys.length];',
      `const body = Buffer.from(${numbered(body)});`,
      `ch.publish(${literal(exchange)}, key, body, {`,
      ...indented(options),
      '});',
      pause(every, uneven),
    ]),
    '}',
  ];
}

const ANSWERS = {
  ack: 'ch.ack(msg);',
  requeue: 'ch.reject(msg, true);',
  reject: 'ch.reject(msg, false);',
  never: 'return;',
};

function consumerCode(consumer: Consumer): string[] {
  const { queue, prefetch, consumers = 1, noAck, uneven, work = USUAL.work, arguments: args = {} } = consumer;
  const { fate, nth } = consumer.settle ?? { fate: 'ack', nth: 1 };
  const counts = !noAck && fate !== 'ack' && nth > 1;
  const answer = counts ? [`if (++handled % ${nth} === 0) ${ANSWERS[fate]}`, `else ${ANSWERS.ack}`] : [ANSWERS[fate]];
  const options = { ...(noAck && { noAck }), ...(Object.keys(args).length > 0 && { arguments: args }) };
  const subscription = [
    'let turn = Promise.resolve();',
    `await ch.consume(${literal(queue)}, (msg) => {`,
    '  if (msg) turn = turn.then(() => handle(msg));',
    Object.keys(options).length > 0 ? `}, ${literal(options)});` : '});',
  ];
  return [
    ...opening(consumer, 'createChannel'),
    `await ch.prefetch(${prefetch});`,
    ...(counts ? ['let handled = 0;'] : []),
    '',
    'async function handle(msg: amqp.Message) {',
    ...indented([pause(work, uneven), ...(noAck ? [] : answer)]),
    '}',
    '',
    ...(consumers === 1 ? subscription : [`for (let i = 0; i < ${consumers}; i++) {`, ...indented(subscription), '}']),
  ];
}

export function withCode(sketch: Sketch, was: Producer | Consumer): Sketch {
  const { name, vhost, role, startAt, restartAfter, address } = was;
  const stems = Object.keys(sketch.files).map((file) => file.replace(/\..*/, ''));
  const file = `${freeName(name.replace(/[^\w-]+/g, '-').replace(/^-|-$/g, '') || was.kind, [...stems, 'services'])}.ts`;
  const side = was.kind === 'publisher' ? 'producer' : 'consumer';
  const program: Program = {
    ...defined({ role, startAt, restartAfter, address }),
    kind: 'program',
    name,
    vhost,
    file,
    side,
    calls: [],
    was,
  };
  const code = was.kind === 'publisher' ? producerCode(was) : consumerCode(was);
  return {
    ...replace(sketch, { section: 'actors', item: was }, program),
    files: { ...sketch.files, [file]: `${code.join('\n')}\n` },
  };
}

export function withSettings(sketch: Sketch, program: Program, was: Producer | Consumer): Sketch {
  const { name, vhost } = program;
  return dropUnusedFile(replace(sketch, { section: 'actors', item: program }, { ...was, name, vhost }), program.file);
}
