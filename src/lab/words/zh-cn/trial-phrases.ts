import { number } from '../numbers.ts';
import { code, say, strong } from '../sentence.ts';
import type * as en from '../trial-phrases.ts';
import { atPlace } from './reasons.ts';

const DEEDS = { write: '发出', receive: '收到', call: '调用', return: '拿到' };

export const trialPhrases: typeof en.trialPhrases = {
  crashedWith: (place, error) => say`你的程序崩溃了${atPlace(place)}：${code(error)}`,
  nothingWrong: '这次运行没有出问题',
  passed: '通过',
  fault(effect, { when, other, kind, name, confirm, messages, call }, first) {
    const who = other === undefined ? '' : say` ${strong(other)} `;
    const step = confirm ? '收到确认' : say`${DEEDS[kind]} ${code(name)} ${kind === 'return' ? '的结果' : ''}`;
    const about = messages.length > 0 ? `（消息 ${messages.join('、')}）` : '';
    const fate = call ? `，它已经发出的调用${call === 'lost' ? '没有送达' : '照样送达了'}` : '';
    return say`${first ? '就' : '接着，就'}在${who}${step}${when === 'before' ? '之前' : '之后'}${about}，${effect}${fate}。`;
  },
  scope({ killed, tried, total, pairs, runs, failed }) {
    const where =
      tried === total
        ? `在全部 ${number(total)} 个时间点`
        : `在 ${number(total)} 个时间点中的 ${number(tried)} 个（小规模运行的每个时间点，加上大规模运行的抽样）`;
    const what = killed === undefined ? '逐一注入故障' : `逐一杀掉你的 ${killed}`;
    const twice = pairs ? '，再两两组合' : '';
    return `${where}${what}${twice}（去重后共运行 ${number(runs)} 次），${failed === 0 ? '全都没有出问题' : `有 ${number(failed)} 个时间点出了问题`}。`;
  },
};
