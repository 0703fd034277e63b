import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Pattern } from '../../broker/index.ts';

const { expression } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 3, depthSize: 'small' },
    fc.constantFrom('a', 'b', '.', '\\.', '[ab]', '[^a]', '\\w', '\\d'),
    fc.tuple(fc.constantFrom('(', '(?:'), tie('expression')).map(([open, inner]) => `${open}${inner})`),
  ),
  part: fc.oneof(
    { maxDepth: 3 },
    fc
      .tuple(tie('atom'), fc.constantFrom('', '', '*', '+', '?', '*?', '{2}', '{1,}', '{0,2}'))
      .map((both) => both.join('')),
    fc.constantFrom('^', '$', '\\b'),
    fc.tuple(fc.constantFrom('(?=', '(?!', '(?<=', '(?<!'), tie('atom')).map(([open, inner]) => `${open}${inner})`),
  ),
  expression: fc
    .array(fc.array(tie('part'), { maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((options) => options.map((parts) => parts.join('')).join('|')),
}));

test('a pattern matches the names that JavaScript’s engine would', async () => {
  const name = fc.string({ unit: fc.constantFrom('a', 'b', '.', '1'), maxLength: 6 });
  const agree = fc.property(expression, fc.array(name, { minLength: 5 }), (source, names) => {
    const [ours, theirs] = [new Pattern(source), new RegExp(source)];
    expect(names.map((each) => ours.matches(each))).toEqual(names.map((each) => theirs.test(each)));
  });
  await fc.assert(agree, { seed: 1, numRuns: 500 });
});

test.each([
  ['^(?!amq\\.).*', 'orders', 'amq.gen-1'],
  ['(?i)^orders', 'ORDERS.eu', 'my-orders'],
  ['\\Aa[[:digit:]]+\\z', 'a12', 'a1b'],
  ['^a\\.bc?d', 'a.bd', 'axbd'],
  ['^ab{0}c|^d', 'd', 'ab'],
  ['^[]a]$', ']', 'b'],
  ['^(?P<area>eu|us)\\.', 'eu.x', 'uk.x'],
  ['a{,2}', 'a{,2}', 'aa'],
])('%s is read as PCRE reads it', (source, matching, other) => {
  const pattern = new Pattern(source);
  expect([pattern.matches(matching), pattern.matches(other)]).toEqual([true, false]);
});

test.each(['^(a+)+$', '^(a|aa)*$', `${'.*'.repeat(300)}x`, `(${'(?=.*a)'.repeat(100)}a)*$x`, '(((a*)*)*)*b'])(
  'the pattern that would hang a backtracking engine is answered: %#',
  (source) => expect(new Pattern(source).matches(`${'a'.repeat(254)}!`)).toBe(false),
);

test('a slow pattern still finds the names that do match', () => {
  expect(new Pattern('^(a+)+$').matches('a'.repeat(255))).toBe(true);
});

// The problems and their places are those of RabbitMQ 4.2.5.
test.each([
  ['ab(c', 'missing )', 4],
  ['ab)c', 'unmatched parentheses', 2],
  ['a**', 'nothing to repeat', 2],
  ['a|*', 'nothing to repeat', 2],
  ['^*', 'nothing to repeat', 1],
  ['{2}', 'nothing to repeat', 2],
  ['a+?+', 'nothing to repeat', 3],
  ['(?z)', 'unrecognized character after (? or (?-', 2],
  ['[]', 'missing terminating ] for character class', 2],
  ['x[z-a]y', 'range out of order in character class', 4],
  ['a{3,1}b', 'numbers out of order in {} quantifier', 5],
])('%s is refused', (source, problem, offset) => {
  expect(() => new Pattern(source)).toThrow(expect.objectContaining({ problem, offset }));
});

test.each(['(a)\\1', 'a++', '(?>a)', '\\p{L}', '(a{1000}){1000}', 'a'.repeat(2001)])(
  'what the model cannot match is said to be so: %#',
  (source) => {
    expect(() => new Pattern(source)).toThrow('Warren does not model');
  },
);
