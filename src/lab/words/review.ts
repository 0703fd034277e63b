// The playground's review of a topology.
import type { Finding, Topic } from '../../playground/review/findings.ts';
import { counted, number } from './numbers.ts';
import { exchangeName } from './reasons.ts';
import { code, type Sentence, say } from './sentence.ts';

export const review = {
  summary: (findings: number): string =>
    findings === 0 ? 'The review found nothing wrong' : counted(findings, 'finding'),
  scope: 'The review sees the topology, and not what clients do.',
  levels: { fault: 'Loses messages', upgrade: 'Before an upgrade', note: 'Worth a look' },
  lesson: 'Read the lesson',
  leftOut: 'Left out of the import',
};

export const TOPIC_WORDS: Record<Topic, { title: string; why: string }> = {
  refused: { title: 'The broker refuses it', why: 'Runs and exports go without it.' },
  'missing-dead-letter-exchange': {
    title: 'A dead-letter exchange is missing',
    why: 'Dead letters reach no queue, and no client is told. Declare the exchange and bind a queue to it. If it is internal, an export leaves it out, so check the broker.',
  },
  'dead-letters-unroutable': {
    title: 'Dead letters reach no queue',
    why: 'A dead letter keeps its routing key unless its queue sets another. The dead-letter exchange needs a binding for that key.',
  },
  'dead-letter-loop': {
    title: 'Dead letters go round in a loop',
    why: 'The broker drops a message that comes round with no consumer having rejected it. One that is rejected each time never leaves.',
  },
  'drops-poison': {
    title: 'A quorum queue would drop poison messages',
    why: 'From 4.0, every quorum queue has a delivery limit unless you turn it off. Give it a dead-letter exchange, so that what fails is kept.',
  },
  'missing-alternate': {
    title: 'An alternate exchange is missing',
    why: 'A message that matches no binding is dropped, as though there were no alternate.',
  },
  'unbound-exchange': {
    title: 'An exchange has no bindings',
    why: 'All that is sent to it is dropped, unless clients bind exclusive queues, which an export leaves out.',
  },
  'wildcard-in-direct': {
    title: 'A wildcard on a direct exchange',
    why: 'Only a topic exchange reads * and # as wildcards. Here they are plain text.',
  },
  mirroring: {
    title: 'A mirroring policy, which 4.x ignores',
    why: 'Its queues have one copy, and it still outranks other policies. 4.x refuses to import it. Use quorum queues instead.',
  },
  'transient-queue': {
    title: 'RabbitMQ 4.3 refuses this queue',
    why: 'By default it refuses a queue that is neither durable nor exclusive. Make it one or the other.',
  },
  'retired-argument': { title: 'RabbitMQ 4.3 refuses this argument', why: 'Take it out of the declaration.' },
  'retry-loop': {
    title: 'A retry loop has no end of its own',
    why: 'A message that always fails goes round for ever, unless the consumer counts its attempts and parks it.',
  },
  'drops-at-limit': {
    title: 'A limit drops messages with no trace',
    why: 'These queues have a time to live or a length limit, and no dead-letter exchange.',
  },
  'idle-policy': {
    title: 'A policy applies to nothing',
    why: 'Its pattern matches no name, its keys do not suit the queues’ type, or another outranks it. Policies never add up: only the highest applies.',
  },
  'loops-unchecked': {
    title: 'Not every dead letter was followed',
    why: 'There are more than a million ways for them to go, so further loops may be unlisted.',
  },
};

/** Follows the name of what the finding is about. */
export function particulars(finding: Finding): Sentence {
  switch (finding.topic) {
    case 'refused':
      return [code(finding.reason)];
    case 'missing-dead-letter-exchange':
    case 'missing-alternate':
      return say`names ${code(finding.exchange)}`;
    case 'dead-letters-unroutable':
      return say`sends key ${code(finding.key)} to ${exchangeName(finding.exchange)}`;
    case 'drops-poison':
      return say`gives up after ${counted(finding.limit, 'redelivery', 'redeliveries')}`;
    case 'wildcard-in-direct':
      return say`binds ${code(finding.destination)} with ${code(finding.key)}`;
    case 'retired-argument':
      return say`has ${code(finding.argument)}`;
    case 'mirroring':
      return say`applies to ${number(finding.queues)} of the queues`;
    default:
      return [];
  }
}
