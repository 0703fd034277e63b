import type { BrokerHost } from '../runtime.ts';
import { preconditionFailed } from '../wire/errors.ts';
import type { Table } from '../wire/table.ts';
import { ConsistentHashMatcher } from './consistent-hash.ts';
import { DirectMatcher } from './direct.ts';
import { FanoutMatcher } from './fanout.ts';
import { HeadersMatcher } from './headers.ts';
import { LocalRandomMatcher } from './local-random.ts';
import type { Matcher } from './matcher.ts';
import { TopicMatcher } from './topic.ts';

type CreateMatcher = (args: Table, host: BrokerHost) => Matcher;

export const EXCHANGE_TYPES = new Map<string, CreateMatcher>([
  ['direct', () => new DirectMatcher()],
  ['fanout', () => new FanoutMatcher()],
  ['topic', () => new TopicMatcher()],
  ['headers', () => new HeadersMatcher()],
  ['x-consistent-hash', (args) => new ConsistentHashMatcher(args)],
  ['x-local-random', (_, host) => new LocalRandomMatcher(host)],
]);

// RabbitMQ says "invalid" of any word that its Erlang runtime has met. These are the ones that people try.
const FAMILIAR_WORDS = ['', 'stream', 'quorum', 'classic', 'queue', 'exchange', 'default', 'header', 'undefined'];

export function exchangeType(name: string): CreateMatcher {
  const create = EXCHANGE_TYPES.get(name);
  if (create) return create;
  throw preconditionFailed(`${FAMILIAR_WORDS.includes(name) ? 'invalid' : 'unknown'} exchange type '${name}'`);
}
