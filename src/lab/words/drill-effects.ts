import type { DrillEffect } from '../../sim/effects/drill.ts';
import { code, type Sentence, say, strong } from './sentence.ts';

/** What was done to a drill's services, as something that has happened. */
export function drillEffectName(effect: DrillEffect): Sentence {
  switch (effect.type) {
    case 'scale':
      return say`${strong(effect.service)} was scaled to ${effect.replicas}`;
    case 'restart':
      return say`${strong(effect.service)} was restarted`;
    case 'patch':
      return say`The change ${code(effect.change)} was deployed`;
    case 'deploy':
      return say`An edit of ${strong(effect.service)} was deployed`;
    case 'roll-back':
      return say`${strong(effect.service)} was rolled back to v${effect.version}`;
    case 'move-messages':
      return say`Messages were moved from ${strong(effect.from)} to ${strong(effect.to)}`;
    case 'set-condition':
      return say`The condition ${code(effect.condition)} ${effect.holds ? 'began' : 'ended'}`;
  }
}
