import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { Recording, TICK } from '../live/recording.ts';
import type { BrokerServer } from './broker-server.ts';

/** A page that has stopped reading is dropped. It connects again by itself, and starts from what is kept. */
const MOST_UNSENT = 64 * 2 ** 20;
const LONGEST_FAULT = 2 ** 18;

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

/** Starts recording a broker, and serves its stage on a free loopback port. */
export async function serveLiveStage(amqp: BrokerServer): Promise<{ url: string; close(): void }> {
  const recording = new Recording(amqp.broker, amqp.url, () => performance.now());
  amqp.intercept((socket, connect) => recording.tracer.admit(socket, connect));
  const ticker = setInterval(() => recording.tick(), TICK);
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    answer(request, response, recording).catch((error: Error) => reply(response, 500, error.message));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close() {
      clearInterval(ticker);
      server.close().closeAllConnections();
    },
  };
}

function reply(response: ServerResponse, status: number, body = '', type = 'text/plain'): void {
  response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
}

/** Any site that the reader visits can send requests to loopback, or point a name of its own there. */
function isOurs({ headers: { host = '', origin }, socket }: IncomingMessage): boolean {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => `${name}:${socket.localPort}`);
  return hosts.includes(host) && (origin === undefined || origin === `http://${host}`);
}

async function answer(request: IncomingMessage, response: ServerResponse, recording: Recording): Promise<void> {
  if (!isOurs(request)) return reply(response, 403, 'The live stage answers only its own page, on 127.0.0.1.');
  const path = request.url?.split('?')[0];
  switch (`${request.method} ${path}`) {
    case 'GET /feed':
      return feed(response, recording);
    case 'POST /clear':
      recording.startOver();
      return reply(response, 204);
    case 'POST /fault':
      return takeFault(request, response, recording);
    default: {
      const file = (await (await import('./live-page.ts')).livePage()).find((each) => each.path === path);
      if (!file || request.method !== 'GET') return reply(response, 404, 'There is no such page.');
      return reply(response, 200, file.text, file.type);
    }
  }
}

function feed(response: ServerResponse, recording: Recording): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  const stop = recording.watch((text) => {
    if (response.writableLength > MOST_UNSENT) response.destroy();
    else response.write(`data: ${text}\n\n`);
  });
  response.on('close', stop);
}

async function takeFault(request: IncomingMessage, response: ServerResponse, recording: Recording): Promise<void> {
  if (!(Number(request.headers['content-length']) <= LONGEST_FAULT))
    return reply(response, 413, `A fault states its length, which is at most ${LONGEST_FAULT} bytes.`);
  const { FAULT, strike } = await import('../live/faults.ts');
  const { data: fault } = FAULT.safeParse(await json(request).catch(() => undefined));
  if (!fault) return reply(response, 400, 'That is not a fault that the live stage knows.');
  const struck = strike(fault, recording, (delay, task) => void setTimeout(task, delay).unref());
  reply(response, struck ? 204 : 409);
}
