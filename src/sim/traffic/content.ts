import { type Content, createContent, type Properties, tableFrom, Writer } from '../../../broker/index.ts';
import type { Outgoing } from '../scenario.ts';

/** Bodies are cut from slabs, since a buffer for each costs more than the rest of its publish. */
const SLAB = 65_536;
/** UTF-8 takes at most this many bytes for each unit of a string. */
const WIDEST = 3;
/** The writer puts a text's length before it, in this many bytes. */
const PREFIX = 4;

let slab = new Writer(0);
let zeros = new Uint8Array(0);

export function contentOf(message: Outgoing, persistent: boolean): Content {
  const { body, messageId, correlationId, replyTo, priority, expiration, headers, blank } = message;
  const deliveryMode = persistent ? 2 : 1;
  // A field that is added later takes a second allocation, and most messages have these two alone.
  const properties: { -readonly [Name in keyof Properties]: Properties[Name] } =
    messageId === undefined ? { deliveryMode } : { deliveryMode, messageId };
  if (correlationId !== undefined) properties.correlationId = correlationId;
  if (replyTo !== undefined) properties.replyTo = replyTo;
  if (priority !== undefined) properties.priority = priority;
  if (expiration !== undefined) properties.expiration = expiration;
  if (headers) properties.headers = tableFrom(headers);

  if (blank !== undefined) {
    if (blank > zeros.length) zeros = new Uint8Array(blank);
    return createContent(properties, zeros, 0, blank);
  }
  const room = PREFIX + body.length * WIDEST;
  if (slab.length + room > slab.bytes.length) slab = new Writer(Math.max(SLAB, room));
  const start = slab.length + PREFIX;
  slab.text(PREFIX, body);
  return createContent(properties, slab.bytes, start, slab.length - start);
}
