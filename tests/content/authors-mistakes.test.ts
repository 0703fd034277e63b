import { expect, test } from 'vitest';
import { defineLab, killed, passesCheck } from '../../src/authoring/index.ts';
import { readLesson } from '../../src/cli/lessons.ts';
import { brokenLinks } from '../../src/components/check-links.ts';
import { expectWords } from '../../src/components/expect-words.ts';
import { folderWith } from '../support/folders.ts';
import { openLab } from '../support/labs.ts';

const worker = { kind: 'program', file: 'worker.ts', side: 'consumer' };

test.each([
  [
    { check: { invariants: [], faults: [killed('wroker')] } },
    "A fault strikes the actor 'wroker', which the lab does not have. It has: worker.",
  ],
  [{ goals: { done: passesCheck() } }, 'such a goal needs a `check`'],
  [{ controls: { guess: { options: ['a'], about: 'queue' } } }, "The control 'guess' is about the control 'queue'"],
  [{ charts: { speed: { sweep: 'prefetch', values: [], lines: {} } } }, "A chart sweeps the control 'prefetch'"],
])('a malformed lab is refused: %#', (slip, message) => {
  expect(() => defineLab({ actors: { worker }, duration: 1, goals: {}, ...slip })).toThrow(message);
});

test('a goal with no words is refused, by name', async () => {
  const lab = await openLab('home', 'shop');
  const text = { ...readLesson('home').labs.shop, goals: { drop: 'a', repeat: 'b' } };
  const { trace } = await lab.run();
  expect(() => expectWords(lab.outline, text, trace)).toThrow(
    "Its 'goals' in the front matter must be: drop, repeat, why. See: why.",
  );
});

test('links to a missing page or heading are found, under a base too', () => {
  using dist = folderWith({
    'index.html': '<h1 id="top"></h1><a href="a/"></a><a href="https://example.com/"></a>',
    'a/index.html': '<a href="../#top"></a><a href="../#end"></a><a href="../b/"></a><a href="/a/"></a>',
  });
  expect(brokenLinks(dist.path, '/learn')).toEqual([
    '/learn/a/ links to ../#end, and /learn/ has no #end',
    '/learn/a/ links to ../b/, and there is no page /learn/b/',
    '/learn/a/ links to /a/, and there is no page /a/',
  ]);
});
