import type { Content } from '../wire/content.ts';
import { FRAME_OVERHEAD, writeMethodFrame } from '../wire/frames.ts';
import type { Method } from '../wire/methods.ts';
import { Writer } from '../wire/writer.ts';

/** A content header's frame, without its properties. */
const HEADER = FRAME_OVERHEAD + 12;
const scratch = new Writer();

/** What has gone one way over a connection, whether or not it was ever put into bytes. */
export class Traffic {
  packets = 0;
  #bytes: number;
  /** It has more text than all the rest of a short connection, so it is not encoded until someone asks. */
  #greeting: Method | undefined;

  constructor(preamble = 0) {
    this.#bytes = preamble;
  }

  get bytes(): number {
    if (this.#greeting) this.#bytes += frameBytes(this.#greeting);
    this.#greeting = undefined;
    return this.#bytes;
  }

  add(method?: Method, content?: Content, frameMax = 0): void {
    if (this.packets++ === 0 && method && !content) this.#greeting = method;
    else this.#bytes += frameBytes(method, content, frameMax);
  }
}

/** Without a method, a heartbeat. Properties that were never encoded are not counted. */
export function frameBytes(method?: Method, content?: Content, frameMax = 0): number {
  const bytes = method ? sizeOf(method) : FRAME_OVERHEAD;
  if (!content) return bytes;
  const bodyFrames = frameMax ? Math.ceil(content.size / (frameMax - FRAME_OVERHEAD)) : 1;
  return bytes + HEADER + content.footprint + bodyFrames * FRAME_OVERHEAD;
}

/** The methods that go with each message are too many to encode. */
function sizeOf(method: Method): number {
  switch (method.name) {
    case 'basic.publish':
      return 17 + method.exchange.length + method.routingKey.length;
    case 'basic.deliver':
      return 24 + method.consumerTag.length + method.exchange.length + method.routingKey.length;
    case 'basic.ack':
    case 'basic.nack':
    case 'basic.reject':
      return 21;
    default:
      scratch.length = 0;
      writeMethodFrame(scratch, 0, method);
      return scratch.length;
  }
}
