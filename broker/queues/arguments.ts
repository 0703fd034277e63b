// Which arguments each type of queue takes. Another type's argument is refused; one that no type knows is ignored.
import type { QueueKind } from '../events.ts';
import { label, type Resource } from '../resource.ts';
import { preconditionFailed } from '../wire/errors.ts';
import type { Table } from '../wire/table.ts';
import { CONSUMER_RULES, QUEUE_RULES, queueTypeRule, type Rule } from './argument-rules.ts';

type Accepted = Record<QueueKind, string[]>;

const names = (list: string): string[] => list.split(/\s+/).map((name) => `x-${name}`);

/** In the order in which a redeclaration compares them. */
export const QUEUE_ARGUMENTS: Accepted = {
  classic: names(`expires message-ttl dead-letter-exchange dead-letter-routing-key max-length max-length-bytes
    max-priority overflow queue-mode queue-version single-active-consumer queue-type queue-master-locator
    queue-leader-locator`),
  quorum: names(`dead-letter-exchange dead-letter-routing-key dead-letter-strategy expires max-length max-length-bytes
    max-in-memory-length max-in-memory-bytes overflow single-active-consumer queue-type quorum-initial-group-size
    delivery-limit message-ttl queue-leader-locator`),
  stream: names(
    'max-length-bytes queue-type max-age stream-max-segment-size-bytes initial-cluster-size queue-leader-locator',
  ),
};

export const CONSUMER_ARGUMENTS: Accepted = {
  classic: names('priority'),
  quorum: names('priority'),
  stream: names('stream-offset stream-filter stream-match-unfiltered'),
};

/** Whether any type of queue heeds it. The consumer timeout is read without being checked. */
export const isQueueArgument = (name: string): boolean =>
  name === 'x-consumer-timeout' || Object.values(QUEUE_ARGUMENTS).some((list) => list.includes(name));

/** Gives the type that the arguments name. */
export function validateQueueArguments(queue: Resource, args: Table): QueueKind {
  applyRule(queue, args, 'x-queue-type', queueTypeRule);
  const type = args.get('x-queue-type')?.value as QueueKind;
  validate(queue, type, args, QUEUE_ARGUMENTS, QUEUE_RULES);
  return type;
}

export function validateConsumerArguments(queue: Resource, type: QueueKind, args: Table): void {
  validate(queue, type, args, CONSUMER_ARGUMENTS, CONSUMER_RULES);
}

function validate(
  queue: Resource,
  type: QueueKind,
  args: Table,
  accepted: Accepted,
  rules: Record<string, Rule>,
): void {
  for (const [name, rule] of Object.entries(rules)) {
    if (args.has(name) && accepted[type].includes(name)) applyRule(queue, args, name, rule);
  }
  for (const name of args.keys()) {
    if (accepted[type].includes(name) || !Object.values(accepted).some((list) => list.includes(name))) continue;
    throw preconditionFailed(`invalid arg '${name}' for ${label(queue)} of queue type rabbit_${type}_queue`);
  }
}

function applyRule(queue: Resource, args: Table, name: string, rule: Rule): void {
  const field = args.get(name);
  const problem = field && rule(field, args);
  if (problem) throw preconditionFailed(`invalid arg '${name}' for ${label(queue)}: ${problem}`);
}
