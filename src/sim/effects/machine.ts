// What the state of a node's machine means for the run.
import type { Content } from '../../../broker/index.ts';
import type { Outgoing } from '../scenario.ts';
import { contentsOf } from '../traffic/content.ts';
import type { World } from '../world.ts';

/** A port that is open on one address or, with no `ip`, on all. Something other than the node may hold it. */
export interface OpenPort {
  ip?: string;
  port: number;
  isNode: boolean;
}

export type MachineEffect =
  /** In place of 5672 alone. */
  | { type: 'set-ports'; node: string; ports: readonly OpenPort[] }
  /** Puts messages in a queue as though they had been on its disk. A number is one that the run has seen before. */
  | { type: 'store-messages'; queue: string; vhost?: string; messages: readonly (Outgoing | number)[] };

export function applyMachineEffect(effect: MachineEffect, { broker, network, recorder }: World): void {
  if (effect.type === 'set-ports') {
    network.setPorts(effect.node, effect.ports);
    return;
  }
  for (const given of effect.messages) {
    const message = typeof given === 'number' ? recorder.messages[given - 1] : given;
    if (!message) continue;
    const [content] = contentsOf([message]) as [Content];
    content.id = typeof given === 'number' ? given : recorder.addMessage('', effect.queue, content);
    broker.admin.store(effect.queue, content, effect);
  }
}
