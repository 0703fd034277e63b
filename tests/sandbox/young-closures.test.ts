import { expect, test } from 'vitest';
import { keepClosuresYoung } from '../../src/sandbox/young-closures.ts';

test.each([
  ['a.b = () => 1', 'a.b = Object(() => 1)'],
  [
    'a[0] = function () { this.c = async () => {}; }',
    'a[0] = Object(function () { this.c = Object(async () => {}); })',
  ],
  ['a.b = () => a.c = () => 2', 'a.b = Object(() => a.c = Object(() => 2))'],
  // A variable gives its function a name, which a call would take away.
  ['b = () => 1; a.b = "() => 1"', 'b = () => 1; a.b = "() => 1"'],
])('%s', (script, rewritten) => expect(keepClosuresYoung(script)).toBe(rewritten));
