import { number } from '../numbers.ts';
import type * as en from '../verdict-phrases.ts';
import { atPlace } from './reasons.ts';

export const verdictPhrases: typeof en.verdictPhrases = {
  limits: {
    messages: (most) => `一次运行最多发布 ${number(most)} 条消息。`,
    bytes: (most) => `一次运行最多发布 ${most / 2 ** 20} MiB。`,
    lines: (most) => `一次运行最多输出 ${number(most)} 行日志。`,
    events: (most) => `一次运行最多记录 ${number(most)} 个事件。是不是有消息在不停地重新入队？`,
    steps: (most) => `一次运行最多执行 ${number(most)} 步。是不是有循环在不停地轮询或重试？`,
    waiting: (most) => `一个程序最多同时等待 ${number(most)} 个定时器和调用。`,
    busy: () => '它一直在计算，不让时间往前走。需要等待时，请 await 一个定时器。',
  },
  busyLoop: (place) => `已终止一个死循环${atPlace(place)}`,
  hitLimit: (place) => `运行超出了限制${atPlace(place)}`,
  crashed: (place) => `你的程序崩溃了${atPlace(place)}`,
  syntaxError: (place) => `语法错误${atPlace(place)}`,
  ourFault: '出错的是 Warren 自己，不是你的代码',
  codeKept: '你的代码还在，请再试一次。',
  tooLong: (file) => `${file} 太长了`,
  longest: (most) => `一个文件最多 ${number(most)} 个字符。`,
};
