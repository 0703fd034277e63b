// The reasons that the broker gives as data, in words.
import type { CloseCause, DeleteCause, DiscardCause, Mismatch, RequeueCause } from '../../../broker/index.ts';
import type { Place } from '../../sim/trace.ts';
import { counted } from './numbers.ts';
import { code, type Sentence, say, strong } from './sentence.ts';

export const exchangeName = (name: string): Sentence => [name === '' ? 'the default exchange' : strong(name)];

export const atPlace = (place: Place | undefined): string => (place ? ` at ${place.file} line ${place.line}` : '');

export function mismatch(bindingKey: string, why: Mismatch): Sentence {
  const key = code(bindingKey);
  switch (why.kind) {
    case 'word':
      return bindingKey.includes('.') ? say`${key} differs in word ${why.word}` : say`${key} would have matched`;
    case 'case':
      return say`${key} differs${bindingKey.includes('.') ? ` in word ${why.word},` : ''} by upper and lower case alone`;
    case 'length':
      return say`${key} ${why.orMore ? 'needs at least' : 'has'} ${counted(why.expected, 'word')}, and this key has ${why.got}`;
    case 'wildcard-is-text':
      return say`a direct exchange reads the wildcard in ${key} as plain text`;
    case 'header':
      return say`the nearest binding wants another value for the header ${code(why.name)}`;
  }
}

export const REQUEUED: Record<RequeueCause, string> = {
  nack: 'the consumer handed it back',
  recover: 'the consumer asked for its deliveries again',
  'channel-closed': 'the channel closed with no ack',
  'connection-closed': 'the connection closed with no ack',
  'node-stopped': 'the broker stopped before it had an ack',
  'node-lost': 'the queue lost touch with the node of its consumer',
};

export const DISCARDED: Record<DiscardCause, string> = {
  rejected: 'the consumer rejected it without requeue',
  expired: 'its time to live ran out',
  maxlen: 'the queue was full',
  delivery_limit: 'it reached the delivery limit',
  purged: 'the queue was purged',
  'queue-deleted': 'the queue was deleted',
  'not-persistent': 'it was not persistent, and the broker restarted',
  wiped: 'the node’s database is now an empty one',
  retention: 'the stream no longer keeps messages so old',
};

export const DELETED: Record<DeleteCause, string> = {
  deleted: 'a client deleted it',
  'auto-delete': 'it was auto-delete, and its last user left',
  'owner-gone': 'it was exclusive, and its connection closed',
  expired: 'it went unused for too long',
  'not-durable': 'it was not durable, and the broker restarted',
  wiped: 'the node’s database is now an empty one',
};

export function closed(cause: CloseCause): Sentence | undefined {
  switch (cause.kind) {
    case 'socket-lost':
      return say`its socket closed without a goodbye`;
    case 'missed-heartbeats':
      return say`it missed its heartbeats`;
    case 'error':
      return [code(`${cause.code} ${cause.text}`)];
    default:
      return undefined;
  }
}

/** What services do, where a lesson gives no words of its own. */
export const EFFECTS = {
  charged: 'charged {amount} for `{subject}`',
  'repeat-ignored': 'had seen the key `{key}`, and charged nothing',
  stored: 'set `{key}` to `{value}`',
  found: 'had `{value}` under `{key}`',
  'not-found': 'had nothing under `{key}`',
};

export const served = (service: string, deed: Sentence): Sentence => say`The ${strong(service)} ${deed}`;
