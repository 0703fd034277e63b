import { isDrillEffect } from '../../../sim/effects/drill.ts';
import type { NodeRef } from '../../../sim/effects/node.ts';
import { hostOf } from '../../../sim/scenario.ts';
import type * as en from '../effects.ts';
import { code, joined, type Sentence, say, strong } from '../sentence.ts';
import { adminEffectName } from './admin.ts';
import { drillEffectName } from './drill-effects.ts';

const MODES = { normal: '恢复正常', slow: '开始变慢', failing: '开始报错', hanging: '开始卡住' };

const nodeName = (node: NodeRef): Sentence =>
  typeof node === 'string' ? say`节点 ${strong(hostOf(node))}` : say`队列 ${strong(node.leaderOf)} 的 Leader`;

export const effectName: typeof en.effectName = (effect) => {
  if (isDrillEffect(effect)) return drillEffectName(effect);
  switch (effect.type) {
    case 'kill':
      return say`${strong(effect.actor)} 被杀掉`;
    case 'cut':
      return say`${strong(effect.actor)} 的连接被${effect.silent ? '悄悄' : ''}切断`;
    case 'set-service':
      return say`${strong(effect.service)} ${MODES[effect.mode]}`;
    case 'set-key':
      return say`${strong(effect.actor)} 的路由键改成了 ${code(effect.key)}`;
    case 'restart-broker':
      return say`Broker ${effect.crash ? '崩溃了' : '重启了'}`;
    case 'stop-node':
      return say`${nodeName(effect.node)} ${effect.crash ? '被杀掉' : '停止了'}`;
    case 'start-node':
      return say`${nodeName(effect.node)} 启动了`;
    case 'cut-link':
    case 'heal-link': {
      const [a, b] = effect.between;
      return say`${strong(hostOf(a))} 与 ${strong(hostOf(b))} 之间的链路${effect.type === 'cut-link' ? '被切断' : '恢复了'}`;
    }
    case 'partition':
      return say`网络分区隔离了${joined(effect.nodes.map(nodeName), '、')}`;
    case 'heal-network':
      return say`网络恢复了`;
    case 'start-actor':
      return say`${strong(effect.actor)} 启动了`;
    case 'store-messages':
      return say`从磁盘读入了 ${strong(effect.queue)} 的消息`;
    case 'set-ports':
    case 'machine':
      return say`机器有了改动`;
    case 'waited':
      return say`过了一段时间`;
    default:
      return adminEffectName(effect);
  }
};
