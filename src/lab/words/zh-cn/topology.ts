import { number } from '../numbers.ts';
import { code, say, strong } from '../sentence.ts';
import type * as en from '../topology.ts';
import { exchangeName } from './reasons.ts';

export const showMore: typeof en.showMore = (left) => `显示更多（还有 ${number(left)} 项）`;

export const importing: typeof en.importing = {
  heading: '导入你自己的拓扑',
  choose: '选择 definitions.json',
  orDrop: '或把它拖到这里',
  how: say`从 RabbitMQ 3.8 或更新的版本导出，整个集群或单个 vhost 都可以：在管理界面的 Overview 页点 Export definitions，或运行 ${code('rabbitmqctl export_definitions definitions.json')}。`,
  privacy:
    '文件不会离开这个浏览器。读取时会去掉密码、密码哈希，以及 shovel 和 federation 的设置。它会作为新草图打开，当前草图会保留。',
  reading: '正在读取……',
  done: (queues, exchanges, bindings) =>
    `已导入 ${number(queues)} 个队列、${number(exchanges)} 个交换机和 ${number(bindings)} 个绑定。`,
  failed: (file, cause) => say`${strong(file)} 没有导入。${cause}`,
};

export const exporting: typeof en.exporting = {
  definitions: '定义文件',
  aboutDefinitions: say`包含 vhost、策略、交换机、队列和绑定，可用 ${code('rabbitmqctl import_definitions')} 或管理界面导入。它面向 RabbitMQ 4，不含用户及其权限，所以不会覆盖任何密码。`,
  code: 'amqplib 代码',
  aboutCode: say`这个程序会在 ${code('AMQP_URL')} 指向的 Broker 上声明交换机、队列和绑定。`,
  download: (file) => `下载 ${file}`,
  partial:
    '这不是备份。导出内容不含 Broker 拒绝的对象、shovel、federation 上游、限额和全局参数，也不含 4.x 会拒绝的 ha- 镜像键。“评审”页逐项列出了它们。',
  moreLines: (lines) => `……文件里还有 ${number(lines)} 行`,
};

export const routing: typeof en.routing = {
  heading: '这条消息会去哪里？',
  vhost: 'vhost',
  exchange: '交换机',
  defaultExchange: '留空表示默认交换机',
  key: '路由键',
  headers: '消息头（JSON）',
  badHeaders: say`请把消息头写成 JSON 对象，例如 ${code('{"region": "eu"}')}。`,
  ask: '显示路径',
  send: '在舞台上发送',
  reaches: (queues) => `它会到达 ${number(queues)} 个队列。`,
  dropped: '它到不了任何队列，会被丢弃；如果带 mandatory 标志，则会退回。',
  nearest: (destination, why) => say`最接近的绑定通往 ${strong(destination)}：${why}。`,
  refused: (reason) => say`Broker 会关闭信道：${code(reason)}`,
  internal: (exchange) =>
    say`${strong(exchange)} 是内部交换机，客户端不能向它发布。下面是消息从其他交换机进来后的路径。`,
  matched: (exchange, key, destination) =>
    say`${exchangeName(exchange)}：${code(key)} 匹配，发往 ${strong(destination)}。`,
  copied: (exchange, destination) => say`${exchangeName(exchange)}：发往 ${strong(destination)}。`,
  alternate: (exchange, alternate) => say`${exchangeName(exchange)}：没有匹配，交给备用交换机 ${strong(alternate)}。`,
  oneOfMany: (exchange) => say`${strong(exchange)} 只选一个目的地，你的 Broker 可能选另一个。`,
  partial: (exchange) => say`${strong(exchange)} 有绑定没有导入，在你的 Broker 上消息可能还会去别处。`,
};

export const map: typeof en.map = {
  search: '搜索名字和键',
  found: (count) => `${number(count)} 个结果`,
  whole: '整个 vhost',
  zoomIn: '放大',
  zoomOut: '缩小',
  fit: '适应窗口',
  canvas: '拓扑地图。方向键移动，+ 和 - 缩放。图上的内容都可以通过搜索列出。',
  kinds: { queue: '队列', exchange: '交换机' },
  links: { 'dead-letter': '死信', alternate: '备用' },
  defaultExchange: '（默认）',
  unfed: '只按名字投递',
  overview: (queues, exchanges, grouped) =>
    `${number(queues)} 个队列，${number(exchanges)} 个交换机。${grouped ? '每个队列排在第一个向它路由的交换机下面。' : ''}点选一个可查看它的连接。带 ! 的地方会丢消息。`,
  path: '你询问的那条消息的路径。',
  notDrawn: (count) => `另有 ${number(count)} 个只列出，没有画出。`,
  incoming: '来自',
  outgoing: '去往',
  policy: '策略',
  arguments: '参数',
  edit: '编辑',
  toStage: '在舞台上显示',
};
