// What can be done to a run, and when.
import type { AdminEffect } from './effects/admin.ts';
import type { DrillEffect } from './effects/drill.ts';
import type { Errand } from './effects/errands.ts';
import type { MachineEffect } from './effects/machine.ts';
import type { NodeEffect } from './effects/node.ts';
import type { ShellEffect } from './effects/shell.ts';
import type { ServiceMode } from './services/service.ts';

type ActorEffect =
  /** With `loseCalls`, service calls that have not yet landed never do. */
  | { type: 'kill'; actor: string; loseCalls?: boolean }
  /** Starts a program that is not running, with these variables. */
  | { type: 'start-actor'; actor: string; env: Record<string, string> }
  /** A `silent` cut sends no reset: each end learns of it only from missed heartbeats. */
  | { type: 'cut'; actor: string; silent?: boolean }
  /** With `lasting`, it is back to normal after that long. */
  | { type: 'set-service'; service: string; mode: ServiceMode; lasting?: number }
  | { type: 'set-key'; actor: string; key: string };

export type Effect = ActorEffect | BrokerEffect | ShellEffect | DrillEffect;

export type BrokerEffect = NodeEffect | AdminEffect | MachineEffect | Errand;

/** Ties an effect to something that an actor does. Steps count from 0 across all its lives. */
export type Trigger =
  { actor: string; on: 'ack' } | { actor: string; on: 'step'; step: number; when: 'before' | 'after' };

/** Takes place after everything else at time `at`. With a trigger, that is when it starts to wait. */
export interface Intervention {
  at: number;
  effect: Effect;
  trigger?: Trigger;
}
