import type { Step } from '../../topic-matcher/alignment.ts';
import { code, type Sentence, say, strong } from '../sentence.ts';
import type * as en from '../topic-matcher.ts';

export const matcherWords: typeof en.matcherWords = {
  pattern: '绑定模式',
  key: '路由键',
  examples: '试试',
  steps: '逐个单词比对',
  took: '匹配',
  refused: '不匹配',
  notReached: '未比对',
};

export const caption: typeof en.caption = ({ kind, part, words }) => {
  switch (kind) {
    case 'took':
      return part === '#' || part === '*' ? `${words.length} 个单词` : '相同';
    case 'differs':
      return '不同';
    case 'differs-in-case':
      return '大小写不同';
    case 'no-word':
      return '没有单词了';
    case 'not-reached':
      return matcherWords.notReached;
    case 'left-over':
      return '多出来';
  }
};

export const conclusion: typeof en.conclusion = ({ matches, steps }) => {
  const failed = steps.find(({ kind }) => kind !== 'took');
  if (matches || !failed) return say`${strong('匹配。')}队列会收到这条消息。`;
  const afterHash = steps.some(({ kind, part }) => kind === 'took' && part === '#');
  return say`${strong('不匹配。')}${reason(failed)}${afterHash ? say`无论 ${code('#')} 匹配几个单词都不行。` : []}`;
};

function reason(step: Step): Sentence {
  const words = code(step.words.join('.'));
  if (step.kind === 'left-over') return say`模式已经结束，路由键还剩下 ${words}。`;
  const part = code(step.part);
  if (step.kind === 'no-word') return say`路由键已经结束，而 ${part} 还需要一个单词。`;
  if (step.kind === 'differs-in-case') return say`${part} 不等于 ${words}：大小写是有区别的。`;
  if (/[*#]/.test(step.part)) return say`${part} 只是普通文本：通配符必须独占一个单词。`;
  return say`${part} 不等于 ${words}。`;
}
