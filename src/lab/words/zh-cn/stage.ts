import { hostOf } from '../../../sim/scenario.ts';
import { labelOfBinding } from '../../../stage/ways.ts';
import { number } from '../numbers.ts';
import type * as en from '../stage.ts';
import { processTitle } from './process-titles.ts';

const UNITS: Record<string, string> = { charged: '笔扣款', stored: '次写入' };
const ROLES = { leader: 'Leader', follower: 'Follower', pre_vote: '预投票', candidate: '候选者' };
const KINDS = { quorum: '仲裁', stream: '流' };

export const nodeFaults: typeof en.nodeFaults = {
  kill: '杀掉它（kill -9）',
  stop: '正常停止',
  start: '启动它',
  isolate: '与其他节点隔离',
  cut: '切断这条链路',
  heal: '恢复这条链路',
  healAll: '恢复所有链路',
};

export const stageWords: typeof en.stageWords = (units = {}) => ({
  status: {
    waiting: '未启动',
    running: '运行中',
    killed: '× 被杀掉',
    crashed: '× 已崩溃',
    exited: '已退出',
    disconnected: '× 已断线',
    refused: '× 被拒绝',
    blocked: '× 被阻塞',
    armed: 'ack 前将被杀',
    autoAck: '自动 ack',
  },
  processTitle,
  prefetch: (count) => `预取 ${count === 0 ? '∞' : count}`,
  defaultExchange: '（默认）',
  byQueueName: '按队列名',
  builtIn: '内置',
  everything: '全部',
  noSuchQueue: '不存在',
  noSuchExchange: '不存在',
  queueKind: ({ kind, durable, exclusive }) =>
    kind !== 'classic' ? KINDS[kind] : exclusive ? '排他' : durable ? '持久化' : '非持久化',
  several: (count, how) => `${count} × ${how}`,
  mode: { slow: '变慢', failing: '× 报错', hanging: '× 卡住' },
  failed: '出错',
  ready: (count) => `Ready ${number(count)}`,
  unacked: (count) => `Unacked ${number(count)}`,
  pile: (count) => `×${number(count)}`,
  served: (kind, count) => `${number(count)} ${units[kind]?.[1] ?? UNITS[kind] ?? '次调用'}`,
  dropped: (count) => `丢弃 ${number(count)} 条`,
  noMatch: '无匹配',
  discarded: {
    rejected: '被拒绝',
    expired: '已过期',
    maxlen: '队列已满',
    refused: '队列已满',
    delivery_limit: '投递超限',
    purged: '被清空',
    'queue-deleted': '队列已删除',
    wiped: '数据库为空',
    'not-persistent': '重启时丢失',
    retention: '太旧',
  },
  flight: {
    ack: 'ack',
    nack: 'nack',
    confirm: '确认',
    refusal: 'nack',
    get: 'get',
    empty: '空',
    answer: '完成',
    note: '·',
    ask: '拉票',
    yes: '同意',
    no: '反对',
  },
  redelivered: '重新投递',
  lost: '丢失',
  stopped: '已停止',
  unavailable: '× 不可用',
  alarms: ([first, second]) => (second ? '! 两种告警' : first ? `! ${first === 'memory' ? '内存' : '磁盘'}告警` : ''),
  cluster: {
    title: (nodes) => `${nodes} 节点集群`,
    caption: '各节点',
    briefAsk: '?',
    status: { waiting: '未达多数', shutdown: '× 已停止', crash: '× 被杀掉', forgotten: '不是成员' },
    standing: (role, term) => (role ? `${ROLES[role]} · 任期 ${term}` : `任期 ${term}`),
    onlyCopy: '唯一的副本',
    entries: (count) => `${number(count)} 条日志`,
    behind: (entries) => `落后 ${number(entries)} 条`,
    moreQueues: (count) => `+${number(count)} 个队列`,
    legend: { written: '已写入', committed: '已提交', bookkeeping: '内部记录' },
  },
  more: (count) => `+${number(count)}`,
  omitted: (count) => `另有 ${number(count)} 个未画出`,
  target(target) {
    switch (target.kind) {
      case 'message':
        return `消息 ${target.message}：查看它的经历`;
      case 'actor':
      case 'service':
        return `${target.name}：制造故障`;
      case 'binding':
        return `到 ${target.binding.destination} 的绑定 ${labelOfBinding(target.binding)}：编辑`;
      case 'broker':
        return 'Broker：制造故障';
      case 'node':
        return `节点 ${hostOf(target.name)}：停止或启动`;
      case 'link':
        return `${target.between.map(hostOf).join(' 到 ')} 的链路：切断或恢复`;
    }
  },
});
