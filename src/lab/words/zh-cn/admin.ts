import { hostOf } from '../../../sim/scenario.ts';
import type * as en from '../admin.ts';
import { code, type Piece, say, strong } from '../sentence.ts';

const host = (node: string): Piece => strong(hostOf(node));

export const HTTP_API: string = 'HTTP API';

export const adminEffectName: typeof en.adminEffectName = (effect) => {
  switch (effect.type) {
    case 'publish-message':
      return say`通过 HTTP API 发布了一条消息`;
    case 'get-messages':
      return say`通过 HTTP API 从 ${strong(effect.queue)} 拉取了消息`;
    case 'declare-exchange':
      return say`声明了交换机 ${strong(effect.exchange)}`;
    case 'delete-exchange':
      return say`删除了交换机 ${strong(effect.exchange)}`;
    case 'declare-queue':
      return say`声明了队列 ${strong(effect.queue)}`;
    case 'delete-queue':
      return say`删除了队列 ${strong(effect.queue)}`;
    case 'purge-queue':
      return say`清空了队列 ${strong(effect.queue)}`;
    case 'bind':
    case 'rebind':
    case 'unbind':
      return say`修改了 ${strong(effect.binding.destination)} 的绑定`;
    case 'set-policy':
      return say`为 ${code(effect.pattern)} 设置了策略 ${strong(effect.name)}`;
    case 'clear-policy':
      return say`清除了策略 ${strong(effect.name)}`;
    case 'set-permissions':
    case 'set-topic-permissions':
      return say`设置了 ${strong(effect.user)} 在 ${code(effect.vhost ?? '/')} 中的权限`;
    case 'clear-permissions':
    case 'clear-topic-permissions':
      return say`清除了 ${strong(effect.user)} 在 ${code(effect.vhost ?? '/')} 中的权限`;
    case 'add-vhost':
      return say`添加了 vhost ${code(effect.vhost)}`;
    case 'update-vhost':
      return say`修改了 vhost ${code(effect.vhost)} 的设置`;
    case 'delete-vhost':
      return say`删除了 vhost ${code(effect.vhost)}`;
    case 'add-user':
      return say`添加了用户 ${strong(effect.user)}`;
    case 'update-user':
      return say`修改了 ${strong(effect.user)} 的${effect.tags ? '标签' : '密码'}`;
    case 'delete-user':
      return say`删除了用户 ${strong(effect.user)}`;
    case 'close-connection':
      return say`运维人员关闭了一个连接`;
    case 'set-plugins':
      return say`修改了启用的插件`;
    case 'set-limits':
      return effect.limits.memoryWatermark
        ? say`修改了 ${host(effect.node)} 的内存阈值`
        : say`${host(effect.node)} 的${effect.limits.diskFreeLimit ? '磁盘阈值' : '资源'}变了`;
    case 'add-member':
      return say`在 ${host(effect.member)} 上为队列 ${strong(effect.queue)} 添加了成员`;
    case 'remove-member':
      return say`移除了 ${strong(effect.queue)} 在 ${host(effect.member)} 上的成员`;
    case 'grow':
      return say`在 ${host(effect.member)} 上为仲裁队列添加了成员`;
    case 'shrink':
      return say`移除了仲裁队列在 ${host(effect.member)} 上的成员`;
    case 'rebalance':
      return say`把队列的 Leader 均衡到了各个节点`;
    case 'join-cluster':
      return say`节点 ${host(effect.member)} 加入了集群`;
    case 'forget-node':
      return say`节点 ${host(effect.member)} 被移出集群`;
    case 'stop-app':
      return say`停止了 ${host(effect.node)} 上的 RabbitMQ`;
    case 'reset-node':
      return say`重置了节点 ${host(effect.node)}，它的数据已删除`;
  }
};
