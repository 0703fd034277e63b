import type * as en from '../drill-effects.ts';
import { code, say, strong } from '../sentence.ts';

export const drillEffectName: typeof en.drillEffectName = (effect) => {
  switch (effect.type) {
    case 'scale':
      return say`${strong(effect.service)} 调整为 ${effect.replicas} 个副本`;
    case 'restart':
      return say`重启了 ${strong(effect.service)}`;
    case 'patch':
      return say`部署了变更 ${code(effect.change)}`;
    case 'deploy':
      return say`部署了对 ${strong(effect.service)} 的修改`;
    case 'roll-back':
      return say`${strong(effect.service)} 回滚到 v${effect.version}`;
    case 'move-messages':
      return say`把消息从 ${strong(effect.from)} 转移到了 ${strong(effect.to)}`;
    case 'set-condition':
      return say`状况 ${code(effect.condition)} ${effect.holds ? '出现了' : '结束了'}`;
  }
};
