import type * as en from '../process-titles.ts';

const TITLES: [english: RegExp, chinese: string][] = [
  [/^idle$/, '空闲'],
  [/^polls$/, '轮询'],
  [/^connected$/, '已连接'],
  [/^disconnected$/, '已断开'],
  [/^blocked$/, '被阻塞'],
  [/^cancelled$/, '已取消订阅'],
  [/^no broker$/, '连不上 Broker'],
  [/^no channel$/, '信道已关闭'],
  [/^breaker open$/, '已熔断'],
  [/^gets nothing$/, '一无所获'],
  [/^in as (\S+)$/, '冒用 $1'],
  [/^offset (\d+)$/, '偏移量 $1'],
  [/^(\d+) at a time$/, '并发 $1'],
  [/^(\d+) of (\d+) busy$/, '忙碌 $1/$2'],
  [/^(\d+) busy, (\d+) wait$/, '忙碌 $1，排队 $2'],
  [/^(\d+) in memory$/, '内存里 $1 条'],
  [/^(\d+) confirmed$/, '已确认 $1 条'],
  [/^(\d+) unconfirmed$/, '未确认 $1 条'],
  [/^(\S+): too late$/, '$1：来晚了'],
  [/^(\S+): timeout$/, '$1：超时'],
  [/^(\S+): none$/, '$1：无报价'],
];

export const processTitle: typeof en.processTitle = (title) => {
  const found = TITLES.find(([english]) => english.test(title));
  return found ? title.replace(...found) : title;
};
