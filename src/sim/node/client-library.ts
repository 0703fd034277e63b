import { Buffer, kMaxLength } from 'buffer';
import { EventEmitter } from 'events';
import { format } from './format.ts';
import { nextTick } from './process-object.ts';
import { runtime } from './runtime.ts';
import { net, writtenAt } from './socket.ts';
import { PassThrough, Readable } from './streams.ts';
import { setHeartbeat } from './timers.ts';

export interface Amqplib {
  promises: object;
  callbacks: object;
  /** The classes that a program can reach through its connections and channels. */
  classes: object[];
}

/** Evaluates amqplib afresh, over the given Node modules. */
export type AmqplibFactory = (require: (name: string) => unknown, setInterval: typeof setHeartbeat) => Amqplib;

/** Finding a line costs a stack trace, which is too slow for each write of a flood. */
const TRACED_BACKLOG = 50;

/** amqplib's buffer for one channel. A loop that publishes without yielding fills it before the broker sees a thing. */
class ChannelBuffer extends PassThrough {
  constructor({ highWaterMark }: { highWaterMark: number }) {
    super(nextTick, highWaterMark);
  }

  override write(frames: Uint8Array): boolean {
    const program = runtime();
    program.spend('bytes', frames.length);
    // A large message takes a write for its header and another for its body.
    if (this.writableLength > 2 * program.process.world.recorder.limits.messages) program.exceed('messages');
    const place = this.writableLength < TRACED_BACKLOG && program.here();
    if (place) writtenAt.set(frames, place);
    return super.write(frames);
  }
}

function assert(holds: unknown, message = 'Assertion failed'): void {
  if (!holds) throw new Error(message);
}

type Callback = (error: unknown, value: unknown) => void;

/** A check connects to one address thousands of times, and a browser is slow to parse it. amqplib only reads the result. */
function keepingLast<Parsed>(parse: (text: string) => Parsed): (text: string) => Parsed {
  let last: { text: string; parsed: Parsed } | undefined;
  return (text) => {
    if (last?.text !== text) last = { text, parsed: parse(text) };
    return last.parsed;
  };
}

const parseUrl = keepingLast((text) => new URL(text));

/** The few parts of Node that amqplib uses. */
const NODE_MODULES: Record<string, unknown> = {
  'node:assert': Object.assign(assert, { equal: (a: unknown, b: unknown) => assert(a === b) }),
  'node:buffer': { Buffer, constants: { MAX_LENGTH: kMaxLength } },
  'node:events': EventEmitter,
  'node:net': net,
  'node:tls': net,
  'node:querystring': {
    parse: keepingLast((query) => Object.fromEntries([...new URLSearchParams(query)].reverse())),
    unescape: decodeURIComponent,
  },
  'node:stream': { Duplex: Readable, PassThrough: ChannelBuffer },
  'node:url': { URL: new Proxy(URL, { construct: (_, [text]) => parseUrl(text) }) },
  'node:util': {
    format,
    inherits: (child: () => void, parent: () => void) => Object.setPrototypeOf(child.prototype, parent.prototype),
    promisify: (original: (...args: unknown[]) => void) =>
      function (this: unknown, ...args: unknown[]): Promise<unknown> {
        return new Promise((resolve, reject) => {
          const callback: Callback = (error, value) => (error ? reject(error) : resolve(value));
          original.call(this, ...args, callback);
        });
      },
  },
};

export function loadAmqplib(factory: AmqplibFactory): Amqplib {
  return factory((name) => {
    if (!(name in NODE_MODULES)) throw new Error(`amqplib needs ${name}, which the simulation does not supply.`);
    return NODE_MODULES[name];
  }, setHeartbeat);
}
