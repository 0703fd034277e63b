import type { Sentence } from '../words/sentence.ts';

export interface Told {
  sentence: Sentence;
  tone?: 'good' | 'bad';
}

export const neutral = (sentence: Sentence): Told => ({ sentence });
export const good = (sentence: Sentence): Told => ({ sentence, tone: 'good' });
export const bad = (sentence: Sentence): Told => ({ sentence, tone: 'bad' });
