import { expect, test } from 'vitest';
import { isRightAnswer } from '../../src/grading/goals.ts';

test.each([
  ['10.0.0.7', '１０。０。０。７', true],
  ['10.0.0.7', '10。0。0。8', false],
  ['img-canary', '　“ＩＭＧ－canary”', true],
  ['1000', '1，000', true],
])('the answer %s, typed on a Chinese keyboard as %s', (answer, typed, right) => {
  expect(isRightAnswer([{ goal: 'q', event: 0, answer }], 'q', typed)).toBe(right);
});
