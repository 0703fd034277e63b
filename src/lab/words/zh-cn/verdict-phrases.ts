import { number } from '../numbers.ts';
import { code, say, strong } from '../sentence.ts';
import type * as en from '../verdict-phrases.ts';
import { atPlace } from './reasons.ts';

const DEEDS = { write: '发出', receive: '收到', call: '调用', return: '拿到' };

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
  crashedWith: (place, error) => say`你的程序崩溃了${atPlace(place)}：${code(error)}`,
  syntaxError: (place) => `语法错误${atPlace(place)}`,
  ourFault: '出错的是 Warren 自己，不是你的代码',
  codeKept: '你的代码还在，请再试一次。',
  tooLong: (file) => `${file} 太长了`,
  longest: (most) => `一个文件最多 ${number(most)} 个字符。`,
  nothingWrong: '这次运行没有出问题',
  passed: '通过',
  fault(effect, { when, other, kind, name, messages, call }, first) {
    const who = other === undefined ? '' : say` ${strong(other)} `;
    const step = say`${DEEDS[kind]} ${code(name)} ${kind === 'return' ? '的结果' : ''}`;
    const about = messages.length > 0 ? `（消息 ${messages.join('、')}）` : '';
    const fate = call ? `，它已经发出的调用${call === 'lost' ? '没有送达' : '照样送达了'}` : '';
    return say`${first ? '就' : '接着，就'}在${who}${step}${when === 'before' ? '之前' : '之后'}${about}，${effect}${fate}。`;
  },
  scope({ killed, tried, total, pairs, someAlone, runs, failed }) {
    const where =
      tried === total
        ? `在全部 ${number(total)} 个时间点`
        : `在 ${number(total)} 个时间点中的 ${number(tried)} 个（小规模时全部尝试，其余按种子抽取）`;
    const what = killed === undefined ? '逐一注入故障' : `逐一杀掉你的 ${killed}`;
    const twice = pairs ? `，再${someAlone ? '把其中几类' : ''}两两组合` : '';
    return `${where}${what}${twice}（去重后共运行 ${number(runs)} 次），${failed === 0 ? '全都没有出问题' : `有 ${number(failed)} 个时间点出了问题`}。`;
  },
};
