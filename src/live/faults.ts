// The faults that a live page may ask for. They strike now: the past of a real run cannot be changed.
import * as z from 'zod/mini';
import { AmqpError, type BindingRef, DEFAULT_CONFIG } from '../../broker/index.ts';
import { applyAdminEffect } from '../sim/effects/admin.ts';
import type { Effect } from '../sim/intervention.ts';
import type { Recording } from './recording.ts';
import { armingOf } from './tracer.ts';

const DOWNTIME = 2_000;

const [text, flag] = [z.string(), z.optional(z.boolean())];
const binding = z.object({
  source: text,
  destination: text,
  to: z.enum(['queue', 'exchange']),
  key: text,
  arguments: z.optional(z.record(text, z.json())),
});

export const FAULT = z.discriminatedUnion('type', [
  z.object({ type: z.literal('cut'), actor: text, silent: flag, beforeAck: flag }),
  z.object({ type: z.literal('restart-broker'), crash: flag }),
  z.object({ type: z.literal('memory-alarm'), raised: z.boolean() }),
  z.object({ type: z.literal('unbind'), vhost: text, binding }),
  z.object({ type: z.literal('rebind'), vhost: text, binding, key: text }),
]);

export type Fault = z.infer<typeof FAULT>;

/** Gives false if what it aims at has gone. */
export function strike(fault: Fault, recording: Recording, after: (delay: number, task: () => void) => void): boolean {
  const { broker, tracer } = recording;
  const tell = (effect: Effect, problem?: string): void =>
    recording.record({ type: 'struck', effect, triggered: false, ...(problem && { problem }) });
  if (!broker.running) return false;
  switch (fault.type) {
    case 'cut': {
      const { actor, silent = false } = fault;
      const client = [...tracer.clients.values()].find((each) => each.actor?.name === actor);
      if (!client?.actor || client.connection.state !== 'running') return false;
      if (fault.beforeAck) {
        client.actor.armed = true;
        recording.record(armingOf(actor, client.connection.vhost.name));
        return true;
      }
      tell({ type: 'cut', actor, silent });
      if (silent) client.silenced = true;
      else tracer.cut(client);
      return true;
    }
    case 'restart-broker':
      tell(fault as Effect);
      broker.stop(fault.crash ? 'crash' : 'shutdown');
      after(DOWNTIME, () => broker.start());
      return true;
    case 'memory-alarm':
      broker.cluster.setLimits(undefined, {
        memoryWatermark: fault.raised ? { relative: 0 } : DEFAULT_CONFIG.memoryWatermark,
      });
      return true;
    default: {
      const effect = { ...fault, binding: fault.binding as BindingRef };
      try {
        applyAdminEffect(effect, broker);
        tell(effect);
      } catch (error) {
        if (!(error instanceof AmqpError)) throw error;
        tell(effect, error.explanation);
      }
      return true;
    }
  }
}
