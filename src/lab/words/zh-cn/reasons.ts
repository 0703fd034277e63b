import type * as en from '../reasons.ts';
import { code, say, strong } from '../sentence.ts';

export const exchangeName: typeof en.exchangeName = (name) =>
  name === '' ? ['默认交换机'] : say`交换机 ${strong(name)}`;

export const atPlace: typeof en.atPlace = (place) => (place ? `（${place.file} 第 ${place.line} 行）` : '');

export const mismatch: typeof en.mismatch = (bindingKey, why) => {
  const key = code(bindingKey);
  switch (why.kind) {
    case 'word':
      return bindingKey.includes('.') ? say`绑定 ${key} 的第 ${why.word} 个单词与它不同` : say`换成 ${key} 就能匹配`;
    case 'case':
      return say`绑定 ${key} ${bindingKey.includes('.') ? `的第 ${why.word} 个单词` : ''}与它只差大小写`;
    case 'length':
      return say`绑定 ${key} ${why.orMore ? '至少需要' : '有'} ${why.expected} 个单词，而这个路由键有 ${why.got} 个`;
    case 'wildcard-is-text':
      return say`direct 交换机把 ${key} 里的通配符当作普通文本`;
    case 'header':
      return say`最接近的绑定要求消息头 ${code(why.name)} 是另一个值`;
  }
};

export const REQUEUED: typeof en.REQUEUED = {
  nack: '消费者把它退了回来',
  recover: '消费者要求重新投递',
  'channel-closed': '还没 ack，信道就关闭了',
  'connection-closed': '还没 ack，连接就关闭了',
  'node-stopped': '还没收到 ack，Broker 就停止了',
  'node-lost': '队列与消费者所在的节点失去了联系',
};

export const DISCARDED: typeof en.DISCARDED = {
  rejected: '消费者拒绝了它，且不要求重新入队',
  expired: '它的 TTL 到期了',
  maxlen: '队列已满',
  delivery_limit: '它达到了投递次数上限',
  purged: '队列被清空了',
  'queue-deleted': '队列被删除了',
  'not-persistent': 'Broker 重启了，而它不是持久化消息',
  wiped: '节点的数据库现在是空的',
  retention: '流不再保留这么旧的消息',
};

export const DELETED: typeof en.DELETED = {
  deleted: '客户端删除了它',
  'auto-delete': '它设置了自动删除，而最后一个使用者已经离开',
  'owner-gone': '它是排他的，而所属的连接已经关闭',
  expired: '它闲置得太久了',
  'not-durable': 'Broker 重启了，而它没有持久化',
  wiped: '节点的数据库现在是空的',
};

export const closed: typeof en.closed = (cause) => {
  switch (cause.kind) {
    case 'socket-lost':
      return say`socket 没打招呼就断开了`;
    case 'missed-heartbeats':
      return say`心跳超时`;
    case 'error':
      return [code(`${cause.code} ${cause.text}`)];
    default:
      return undefined;
  }
};

export const EFFECTS: typeof en.EFFECTS = {
  charged: '为 `{subject}` 扣款 {amount}',
  'repeat-ignored': '见过幂等键 `{key}`，没有再扣款',
  stored: '把 `{key}` 设为 `{value}`',
  found: '查到 `{key}` 的值是 `{value}`',
  'not-found': '没有查到 `{key}`',
};

export const served: typeof en.served = (service, deed) => say`${strong(service)} ${deed}`;
