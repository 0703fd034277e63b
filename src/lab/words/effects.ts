import { isDrillEffect } from '../../sim/effects/drill.ts';
import type { NodeRef } from '../../sim/effects/node.ts';
import type { Effect } from '../../sim/intervention.ts';
import { hostOf } from '../../sim/scenario.ts';
import { adminEffectName } from './admin.ts';
import { drillEffectName } from './drill-effects.ts';
import { code, joined, type Sentence, say, strong } from './sentence.ts';

const nodeName = (node: NodeRef): Sentence =>
  typeof node === 'string' ? say`node ${strong(hostOf(node))}` : say`node that led ${strong(node.leaderOf)}`;

/** An effect as something that has happened. */
export function effectName(effect: Effect): Sentence {
  if (isDrillEffect(effect)) return drillEffectName(effect);
  switch (effect.type) {
    case 'kill':
      return say`${strong(effect.actor)} was killed`;
    case 'cut':
      return say`The connection of ${strong(effect.actor)} was cut${effect.silent ? ' silently' : ''}`;
    case 'set-service':
      return say`The ${strong(effect.service)} began ${effect.mode === 'slow' ? 'to be slow' : effect.mode}`;
    case 'set-key':
      return say`The routing key of ${strong(effect.actor)} became ${code(effect.key)}`;
    case 'restart-broker':
      return say`The broker ${effect.crash ? 'crashed' : 'restarted'}`;
    case 'stop-node':
      return say`The ${nodeName(effect.node)} was ${effect.crash ? 'killed' : 'stopped'}`;
    case 'start-node':
      return say`The ${nodeName(effect.node)} was started`;
    case 'cut-link':
    case 'heal-link': {
      const [a, b] = effect.between;
      return say`The link between ${strong(hostOf(a))} and ${strong(hostOf(b))} was ${effect.type === 'cut-link' ? 'cut' : 'healed'}`;
    }
    case 'partition':
      return say`The network split off the ${joined(effect.nodes.map(nodeName), ' and the ')}`;
    case 'heal-network':
      return say`The network was healed`;
    case 'start-actor':
      return say`${strong(effect.actor)} was started`;
    case 'store-messages':
      return say`The messages of ${strong(effect.queue)} were read from disk`;
    case 'set-ports':
    case 'machine':
      return say`The machine was changed`;
    case 'waited':
      return say`Time passed`;
    default:
      return adminEffectName(effect);
  }
}
