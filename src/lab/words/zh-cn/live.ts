import type * as en from '../live.ts';
import { number } from '../numbers.ts';
import { code, say, strong } from '../sentence.ts';

export const live: typeof en.live = {
  title: '实时舞台',
  connected: (clients) => `已连接 ${number(clients)} 个客户端`,
  gone: 'Broker 已停止。请重新启动它，再打开它输出的新地址。',
  vhost: 'vhost',
  clear: '清空舞台',
  goLive: '回到实时',
  isLive: '实时',
  invitation: '点击消息，看它的经历。点击客户端、绑定或 Broker，给它制造故障。',
  waiting: (url) => say`让任意 AMQP 0-9-1 客户端连接 ${code(url)}，它声明、发布和消费的一切都会画在这里。`,
  unused: (count) => `另有 ${number(count)} 个队列和交换机，客户端用到时才会画出。`,
  tooFast: (published, delivered) =>
    `每秒发布 ${number(published)} 条、投递 ${number(delivered)} 条，快得无法逐条跟踪。慢下来后就能再看消息的经历。`,
  missed: '它已经不在了，所以什么也没做。',

  status: { running: '已连接', exited: '已关闭', killed: '× 已切断', armed: '下次 ack 前切断' },
  cutBeforeAck: '下次 ack 前切断',
  cutSilently: '丢弃它的数据包，且不通知两端',
  raiseAlarm: '触发内存告警',
  clearAlarm: '解除内存告警',
  notConnected: '它现在没有连接。无论时间轴停在哪里，故障都发生在当下。',

  opened: (actor, user) => say`${strong(actor)} 以 ${code(user)} 的身份连接`,
  closed: (actor) => say`${strong(actor)} 关闭了连接`,
  armed: (actor) => say`${strong(actor)} 的连接将在下次 ack 前被切断`,
  cut: (actor, beforeAck) => say`${strong(actor)} 的连接${beforeAck ? '在 ack 送达前' : ''}被切断`,
};
