import { number } from '../numbers.ts';
import type * as en from '../review.ts';
import { code, say } from '../sentence.ts';
import { exchangeName } from './reasons.ts';

export const review: typeof en.review = {
  summary: (findings) => (findings === 0 ? '评审没有发现问题' : `${number(findings)} 项发现`),
  scope: '评审只看拓扑，看不到客户端的行为。',
  levels: { fault: '会丢消息', upgrade: '升级前要处理', note: '值得看看' },
  lesson: '阅读相关课程',
  leftOut: '没有导入的内容',
};

export const TOPIC_WORDS: typeof en.TOPIC_WORDS = {
  refused: { title: 'Broker 拒绝了它', why: '运行和导出都不会包含它。' },
  'missing-dead-letter-exchange': {
    title: '死信交换机不存在',
    why: '死信到不了任何队列，客户端也收不到通知。请声明这个交换机并绑定队列。内部交换机不会被导出，如果它是内部的，请到 Broker 上确认。',
  },
  'dead-letters-unroutable': {
    title: '死信到不了任何队列',
    why: '除非队列另行指定，死信会保留原来的路由键。死信交换机上要有匹配这个键的绑定。',
  },
  'dead-letter-loop': {
    title: '死信形成了环',
    why: '如果消息绕了一圈都没有消费者拒绝过它，Broker 会丢弃它。每次都被拒绝的消息则永远出不去。',
  },
  'drops-poison': {
    title: '仲裁队列会丢弃毒消息',
    why: '从 4.0 起，仲裁队列默认都有投递次数上限。给它配上死信交换机，处理失败的消息才能留下来。',
  },
  'missing-alternate': { title: '备用交换机不存在', why: '不匹配任何绑定的消息会被丢弃，和没有备用交换机一样。' },
  'unbound-exchange': {
    title: '交换机没有绑定',
    why: '发给它的消息都会被丢弃，除非客户端绑定了排他队列（导出文件里没有排他队列）。',
  },
  'wildcard-in-direct': {
    title: 'direct 交换机上用了通配符',
    why: '只有 topic 交换机把 * 和 # 当作通配符，在这里它们只是普通文本。',
  },
  mirroring: {
    title: '4.x 会忽略镜像策略',
    why: '这些队列只有一份数据，而这条策略仍会压过其他策略。4.x 也拒绝导入它。请改用仲裁队列。',
  },
  'transient-queue': {
    title: 'RabbitMQ 4.3 会拒绝这个队列',
    why: '它默认拒绝既不持久化也不排他的队列。请改成其中一种。',
  },
  'retired-argument': { title: 'RabbitMQ 4.3 会拒绝这个参数', why: '请从声明中去掉它。' },
  'retry-loop': {
    title: '重试环不会自行结束',
    why: '总是失败的消息会一直绕下去，除非消费者统计重试次数并把它搁置。',
  },
  'drops-at-limit': { title: '达到限制时消息会悄悄丢失', why: '这些队列有 TTL 或长度限制，却没有死信交换机。' },
  'idle-policy': {
    title: '策略没有作用于任何对象',
    why: '它的模式不匹配任何名字，或者它的键不适用于队列的类型，或者另一条策略优先级更高。策略不会叠加，只有最高的一条生效。',
  },
  'loops-unchecked': { title: '没有追踪全部死信', why: '死信的走法超过一百万种，可能还有没列出的环。' },
};

export const particulars: typeof en.particulars = (finding) => {
  switch (finding.topic) {
    case 'refused':
      return [code(finding.reason)];
    case 'missing-dead-letter-exchange':
    case 'missing-alternate':
      return say`指定了 ${code(finding.exchange)}`;
    case 'dead-letters-unroutable':
      return say`把路由键 ${code(finding.key)} 发往${exchangeName(finding.exchange)}`;
    case 'drops-poison':
      return say`重新投递 ${number(finding.limit)} 次后放弃`;
    case 'wildcard-in-direct':
      return say`用 ${code(finding.key)} 绑定了 ${code(finding.destination)}`;
    case 'retired-argument':
      return say`带有 ${code(finding.argument)}`;
    case 'mirroring':
      return say`作用于 ${number(finding.queues)} 个队列`;
    default:
      return [];
  }
};
