import type * as en from '../event-phrases.ts';
import { number } from '../numbers.ts';
import { code, joined, say, strong } from '../sentence.ts';
import { DELETED, exchangeName, REQUEUED } from './reasons.ts';

const place = (ahead: number): string => (ahead === 0 ? '排在队首' : `前面还有 ${number(ahead)} 条`);

export const eventPhrases: typeof en.eventPhrases = {
  published: (actor, exchange, key, headers) =>
    say`${actor} 把它发布到${exchangeName(exchange)}，路由键为 ${code(key)}${headers}`,
  withHeaders: (_count, pairs) => say`，消息头为 ${code(pairs)}`,
  answered: (actor, answer) => say`${actor} 发出了 ${answer}`,
  called: (actor, operation) => say`${actor} 调用了 ${code(operation)}`,
  foundEmpty: (actor, queue) => say`${actor} 向 ${strong(queue)} 拉取消息，但队列里没有`,

  unread: '在缓冲区里等待：资源告警解除后，Broker 才会读取它',
  ignored: '已丢弃：信道出错后，Broker 不再接收它发来的任何内容',
  callFailed: (actor, error) => say`${actor} 的调用失败了：${code(error)}`,
  confirmed: (actor) => say`${actor} 收到了 Broker 的发布确认`,
  nacked: (actor) => say`${actor} 收到的不是发布确认，而是 nack`,
  returned: (actor) => say`发布时带了 mandatory 标志，因此退回给 ${actor}`,

  publishLost: '连接断开，它在发往 Broker 的途中丢失',
  deliveryLost: (actor) => say`这次投递没能到达 ${actor}`,
  ackLost: (answer) => say`连接断开，${answer} 在途中丢失`,
  callLost: (service) => say`调用没能到达 ${strong(service)}`,
  answerLost: (service) => say`${strong(service)} 返回了结果，但调用方已经挂了`,
  confirmLost: (actor) => say`发布确认没能到达 ${actor}`,

  routedByName: '默认交换机把它路由到与路由键同名的队列',
  routedToAlternate: (exchange, alternate) =>
    say`${strong(exchange)} 没有与它匹配的绑定，于是转给备用交换机 ${strong(alternate)}`,
  way: (destination, binding) => say`${strong(destination)}${binding && say`（绑定为 ${code(binding)}）`}`,
  routed: (exchange, ways, more) =>
    say`${strong(exchange)} 把它路由到 ${joined(ways, '、')}${more > 0 ? `，以及另外 ${more} 处` : ''}`,
  noSuchQueue: (key) => say`没有名为 ${code(key)} 的队列`,
  keyUnmatched: (key) => say`${code(key)} 不匹配任何绑定`,
  headersUnmatched: '它的消息头不匹配任何绑定',
  unroutable: (returned, cause, nearest) =>
    say`${returned ? '已退回' : '已丢弃'}：${cause}${nearest ? say`；${nearest}` : []}`,

  enqueued: (queue, ahead) => say`进入 ${strong(queue)}，状态为 Ready，${place(ahead)}`,
  cycled: (queue) => say`已丢弃：它绕了一圈又回到 ${strong(queue)}，而且途中从未被拒绝过`,
  turnedAway: (queue) => say`${strong(queue)} 已满，拒收了它`,
  fetched: (actor) => say`${actor} 用 ${code('get')} 拉取了它`,
  pushed: (actor) => say`投递给 ${actor}`,
  delivered: (how, redelivered, noAck) =>
    say`${how}${redelivered ? '，带有 redelivered 标志' : ''}；${noAck ? '自动 ack 模式下，Broker 随即把它删除' : '状态变为 Unacked'}`,
  acked: (queue) => say`Broker 收到 ack，把它从 ${strong(queue)} 中删除`,
  ackedInStream: (queue) => say`Broker 收到 ack；它仍然留在流 ${strong(queue)} 中`,
  released: (actor, queue) => say`${actor} 没有 ack 就放开了它；它仍然留在 ${strong(queue)} 中`,
  requeued: (queue, ahead, cause) => say`回到 ${strong(queue)}，${place(ahead)}：${REQUEUED[cause]}`,
  dropped: (queue) => say`从 ${strong(queue)} 中丢弃`,
  deadLettered: (queue, exchange) => say`在 ${strong(queue)} 中转为死信，发往${exchangeName(exchange)}`,
  queueNotDurable: 'Broker 重启了，而队列没有持久化',
  discarded: (fate, reason, missingExchange) =>
    missingExchange === undefined
      ? say`${fate}：${reason}`
      : say`${fate}：${reason}，而死信交换机 ${code(missingExchange)} 并不存在`,

  restarted: (actor) => say`${actor} 启动了，不记得之前的任何事`,
  killed: (actor, unsentAck) => say`${actor} 被杀掉${unsentAck ? '，ack 没来得及发出' : ''}`,
  exited: (actor, status) => say`${actor} 退出，退出码为 ${status}`,
  crashed: (actor, where, error) => say`${actor} 崩溃了${where}：${code(error)}`,
  givenUp: (actor) => say`${strong(actor)} 总是一启动就退出，不会再被重启`,
  armed: (actor) => say`${strong(actor)} 将在下次 ack 之前被杀掉`,
  serviceModes: { normal: '恢复正常', slow: '慢了十倍', failing: '每次调用都报错', hanging: '不再响应' },
  serviceChanged: (service, mode) => say`${strong(service)} ${mode}`,
  changeRefused: (problem) => say`Broker 拒绝了这次变更：${code(problem)}`,
  keySet: (actor, key) => say`${strong(actor)} 的路由键改成了 ${code(key)}`,
  cut: (actor, silent) => say`${strong(actor)} 的连接被切断${silent ? '，两端都不知情' : ''}`,

  onChannel: (channel) => `（信道 ${channel}）`,
  channelClosed: (actor, reason) => say`Broker 关闭了 ${actor} 的信道：${reason}`,
  connectionClosed: (actor, reason) => say`Broker 关闭了 ${actor} 的连接：${reason}`,
  exchangeDeclared: (kind, exchange) => say`声明了 ${kind} 交换机 ${strong(exchange)}`,
  queueDeclared: (queue) => say`声明了队列 ${strong(queue)}`,
  exchangeDeleted: (exchange, cause) => say`交换机 ${strong(exchange)} 没了：${DELETED[cause]}`,
  queueDeleted: (queue, cause) => say`队列 ${strong(queue)} 没了：${DELETED[cause]}`,
  bound: (destination, source, binding) =>
    say`${strong(destination)} ${binding && say`用 ${code(binding)} `}绑定到 ${strong(source)}`,
  unbound: (destination, source, binding) =>
    say`${strong(destination)} 解除了与 ${strong(source)} 的绑定${binding && say` ${code(binding)}`}`,
  subscribed: (actor, queue) => say`${actor} 订阅了 ${strong(queue)}`,
};
