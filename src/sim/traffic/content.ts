import { type Content, createContent, type Properties, tableFrom } from '../../../broker/index.ts';
import type { Outgoing } from '../scenario.ts';

/** Bodies are cut from slabs, since a buffer for each costs more than the rest of its publish. */
const SLAB = 65_536;
/** UTF-8 takes at most this many bytes for each unit of a string. */
const WIDEST = 3;

const encoder = new TextEncoder();

let slab = new Uint8Array(0);
let used = 0;
let zeros = new Uint8Array(0);

function propertiesOf(message: Outgoing): Properties {
  const { messageId, correlationId, replyTo, priority, expiration, headers, persistent = true } = message;
  const deliveryMode = persistent ? 2 : 1;
  // A field that is added later takes a second allocation, and most messages have these two alone.
  const properties: { -readonly [Name in keyof Properties]: Properties[Name] } =
    messageId === undefined ? { deliveryMode } : { deliveryMode, messageId };
  if (correlationId !== undefined) properties.correlationId = correlationId;
  if (replyTo !== undefined) properties.replyTo = replyTo;
  if (priority !== undefined) properties.priority = priority;
  if (expiration !== undefined) properties.expiration = expiration;
  if (headers) properties.headers = tableFrom(headers);
  return properties;
}

/** The bodies are encoded as one text, which is several times quicker than one by one. */
export function contentsOf(messages: readonly Outgoing[]): Content[] {
  const text = messages.map(({ body }) => body).join('');
  const { read, written } = encoder.encodeInto(text, slab.subarray(used));
  if (read < text.length) {
    slab = new Uint8Array(SLAB + WIDEST * text.length);
    used = 0;
    return contentsOf(messages);
  }
  // Where a character takes several bytes, the lengths no longer say where each body ends.
  if (written > read && messages.length > 1) return messages.flatMap((message) => contentsOf([message]));
  return messages.map((message) => {
    const { blank, body } = message;
    const size = body.length + written - read;
    used += size;
    if (blank === undefined) return createContent(propertiesOf(message), slab, used - size, size);
    if (blank > zeros.length) zeros = new Uint8Array(blank);
    return createContent(propertiesOf(message), zeros, 0, blank);
  });
}
