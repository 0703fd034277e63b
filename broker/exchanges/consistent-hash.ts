import type { Message } from '../message.ts';
import { erlangBinary, erlangValue } from '../wire/erlang.ts';
import { preconditionFailed } from '../wire/errors.ts';
import { plainField, type Table, textIn } from '../wire/table.ts';
import type { Binding } from './binding.ts';
import { FanoutMatcher } from './fanout.ts';
import { type Matcher, NO_BINDINGS } from './matcher.ts';

export const HASHABLE = { correlation_id: 'correlationId', message_id: 'messageId', timestamp: 'timestamp' } as const;

/** A binding's key is its weight: the number of buckets that its destination gets. */
export class ConsistentHashMatcher extends FanoutMatcher implements Matcher {
  readonly #valueOf: (message: Message) => string;
  /** Until a binding changes. Each share is of the buckets below `end` that no earlier share has. */
  #ring: { end: number; matched: Binding[] }[] | undefined;

  constructor(args: Table) {
    super();
    this.#valueOf = chooseValue(args);
  }

  validate({ key }: Binding): void {
    if (!/^[+-]?\d+$/.test(key)) throw preconditionFailed(`The binding key must be an integer: ${erlangBinary(key)}`);
    if (Number(key) < 1) throw preconditionFailed('The binding key must be greater than 0');
  }

  override add(binding: Binding): void {
    super.add(binding);
    this.#ring = undefined;
  }

  override remove(binding: Binding): void {
    super.remove(binding);
    this.#ring = undefined;
  }

  override match(message: Message): readonly Binding[] {
    this.#ring ??= ringOf(this.bindings);
    const bucket = jumpHash(this.#valueOf(message), this.#ring.at(-1)?.end ?? 0);
    return this.#ring.find(({ end }) => bucket < end)?.matched ?? NO_BINDINGS;
  }
}

function ringOf(bindings: Binding[]): { end: number; matched: Binding[] }[] {
  let end = 0;
  // Only a destination's first binding counts.
  return [...Map.groupBy(bindings, ({ destination }) => destination).values()].map((all) => {
    end += Number(all[0]?.key);
    return { end, matched: all.slice(0, 1) };
  });
}

function chooseValue(args: Table): (message: Message) => string {
  const property = args.get('hash-property');
  if (args.has('hash-header')) {
    if (property) throw preconditionFailed('hash-header and hash-property are mutually exclusive');
    return ({ content }) => {
      const header = content.properties.headers?.get(textIn(args, 'hash-header') ?? '');
      return header ? erlangValue(header) : '';
    };
  }
  if (!property) return ({ key }) => key;
  const name = String(plainField(property));
  if (!Object.hasOwn(HASHABLE, name)) throw preconditionFailed(`Unsupported property: ${name}`);
  return ({ content }) => String(content.properties[HASHABLE[name as keyof typeof HASHABLE]]);
}

/** Jump consistent hashing (Lamping and Veach): adding buckets moves values only into the new ones. */
function jumpHash(value: string, buckets: number): number {
  let state = 0;
  for (let i = 0; i < value.length; i++) state = scramble(state + value.charCodeAt(i));
  let bucket = 0;
  for (let next = 0; next < buckets; next = Math.floor(((bucket + 1) * 2 ** 32) / (state + 1))) {
    bucket = next;
    state = scramble(state);
  }
  return bucket;
}

function scramble(value: number): number {
  let mixed = (value + 0x9e3779b9) | 0;
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}
