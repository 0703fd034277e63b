import type { Cast } from '../cast.ts';
import type { BrokerEffect, Effect } from '../intervention.ts';
import type { World } from '../world.ts';
import { applyAdminEffect } from './admin.ts';
import { isDrillEffect } from './drill.ts';
import { runErrand } from './errands.ts';
import { applyMachineEffect } from './machine.ts';
import { applyNodeEffect, isNodeEffect } from './node.ts';

/**
 * Gives the broker's answer, if it has one, and throws what it refuses.
 * `unsentAck` lists the messages of an ack that the effect has come just before.
 */
export function applyEffect(effect: Effect, world: World, cast: Cast, unsentAck?: number[]): unknown {
  if (isDrillEffect(effect)) return world.attendant?.apply(effect, cast);
  switch (effect.type) {
    case 'kill':
      return cast.processOf(effect.actor)?.kill(unsentAck, effect.loseCalls);
    case 'start-actor':
      return cast.start(effect.actor, effect.env);
    case 'cut':
      for (const link of cast.processOf(effect.actor)?.links ?? []) link.cut(effect.silent);
      return undefined;
    case 'set-service':
      return world.services.get(effect.service)?.setMode(effect.mode, effect.lasting);
    case 'set-key':
      return cast.setKey(effect.actor, effect.key);
    case 'machine':
    case 'waited':
      return undefined;
    default:
      return applyBrokerEffect(effect, world);
  }
}

export function applyBrokerEffect(effect: BrokerEffect, world: World): unknown {
  if (isNodeEffect(effect)) return applyNodeEffect(effect, world);
  if (effect.type === 'publish-message' || effect.type === 'get-messages') return runErrand(effect, world);
  if (effect.type === 'set-ports' || effect.type === 'store-messages') return applyMachineEffect(effect, world);
  return applyAdminEffect(effect, world.broker);
}
