import type * as en from '../cluster-phrases.ts';
import { joined, say, strong } from '../sentence.ts';

const RESOURCES = { memory: '内存', disk: '磁盘' };

export const clusterPhrases: typeof en.clusterPhrases = {
  broker: 'Broker',
  stopped: (node, crash) => say`${node} ${crash ? '崩溃了' : '停止了'}`,
  started: (node) => say`${node} 启动了`,
  waiting: (node) => say`${node} 正在启动，联系上多数节点之前不接受客户端`,
  joined: (node) => say`${node} 加入了集群`,
  forgotten: (node) => say`${node} 被移出集群`,
  connected: (actor, node) => say`${actor} 连上了 ${node}`,
  wentWithNode: (actor) => say`${actor} 的连接随所在节点一起断开`,
  linkCut: (a, b) => say`${a} 与 ${b} 之间的链路被切断，双方都不知情`,
  linkHealed: (a, b) => say`${a} 与 ${b} 之间的链路恢复了`,
  suspected: (node, peer) => say`${node} 收不到 ${peer} 的消息了`,
  down: (node, peer) => say`${node} 等待超时，判定 ${peer} 已宕机`,

  limitSet: (node, resource, limit) =>
    resource === 'memory' ? say`${node} 现在最多可用 ${limit} 内存` : say`${node} 现在必须留出 ${limit} 磁盘空间`,
  alarmRaised: (node, resource, figure, limit) =>
    say`${node} 触发${RESOURCES[resource]}告警：${resource === 'memory' ? '已用' : '剩余'} ${figure}，阈值为 ${limit}`,
  alarmCleared: (node, resource) => say`${node} 的${RESOURCES[resource]}告警解除`,
  blocked: (actor) => say`${actor} 在告警期间发布消息，Broker 因此停止读取它的连接`,
  unblocked: (actor) => say`${actor} 解除了阻塞`,

  available: (queue) => say`${strong(queue)} 又能接收消息了`,
  unavailable: (queue) => say`${strong(queue)} 暂时无法接收消息`,
  members: (queue, nodes) => say`${strong(queue)} 的成员现在位于 ${joined(nodes, '、')}`,
  voted: (from, to, granted) => say`${from} ${granted ? '投票给' : '拒绝投票给'} ${to}`,
  leaderWrote: (node, queue) => say`Leader ${node} 把它写入 ${strong(queue)} 的日志`,
  followerWrote: (node) => say`${node} 写入了自己的副本`,
  committed: (queue) => say`已提交：${strong(queue)} 的多数成员都有了它`,
  truncated: (node) => say`为了与新 Leader 的日志一致，${node} 删掉了这份从未提交的副本`,
  snapshot: (node, queue) => say`${node} 落后太多，收到了一份 ${strong(queue)} 的快照`,
  roles: {
    pre_vote: (node, queue) => say`${node} 找不到 ${queue} 的 Leader，于是先询问自己能否赢得选举`,
    candidate: (node, _queue, term) => say`${node} 在任期 ${term} 参选，并投了自己一票`,
    leader: (node, queue, term) => say`${node} 在任期 ${term} 成为 ${queue} 的 Leader`,
    follower: (node, queue, term) => say`${node} 在任期 ${term} 是 ${queue} 的 Follower`,
  },
};
