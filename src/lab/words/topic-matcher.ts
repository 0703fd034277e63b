// What the topic matcher says.
import type { Alignment, Step } from '../topic-matcher/alignment.ts';
import { counted } from './numbers.ts';
import { code, type Sentence, say, strong } from './sentence.ts';

export const matcherWords = {
  pattern: 'Binding pattern',
  key: 'Routing key',
  examples: 'Try',
  steps: 'Word by word',
  took: 'takes',
  refused: 'does not take',
  notReached: 'not reached',
};

export function caption({ kind, part, words }: Step): string {
  switch (kind) {
    case 'took':
      return part === '#' || part === '*' ? counted(words.length, 'word') : 'same';
    case 'differs':
      return 'differs';
    case 'differs-in-case':
      return 'case differs';
    case 'no-word':
      return 'no word left';
    case 'not-reached':
      return matcherWords.notReached;
    case 'left-over':
      return 'left over';
  }
}

export function conclusion({ matches, steps }: Alignment): Sentence {
  const failed = steps.find(({ kind }) => kind !== 'took');
  if (matches || !failed) return say`${strong('Match.')} The queue gets a copy.`;
  const afterHash = steps.some(({ kind, part }) => kind === 'took' && part === '#');
  const aside = afterHash ? say` It fails however many words ${code('#')} takes.` : [];
  return say`${strong('No match.')} ${reason(failed)}${aside}`;
}

function reason(step: Step): Sentence {
  const words = code(step.words.join('.'));
  if (step.kind === 'left-over') return say`The pattern has ended, and the key still has ${words}.`;
  const part = code(step.part);
  if (step.kind === 'no-word') return say`The key has ended, and ${part} still needs a word.`;
  if (step.kind === 'differs-in-case') return say`${part} is not ${words}: upper and lower case count.`;
  if (/[*#]/.test(step.part)) return say`${part} is plain text: a wildcard must be a whole word.`;
  return say`${part} is not ${words}.`;
}
