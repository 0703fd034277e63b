// Settings that the tools, the HTTP API and files of definitions all take.
import type { QueueKind } from '../../broker/index.ts';

export const QUEUE_KINDS: readonly QueueKind[] = ['classic', 'quorum', 'stream'];

export const isQueueKind = (name: string): name is QueueKind => QUEUE_KINDS.includes(name as QueueKind);

/** Tags that are written with commas between. */
export const splitTags = (text: string): string[] =>
  text
    .split(',')
    .map((tag) => tag.trim())
    .filter(Boolean);

/** How RabbitMQ words its refusal of a policy or a parameter. */
export const validationFailed = (reason: string): string => `Validation failed\n\n${reason}\n`;
