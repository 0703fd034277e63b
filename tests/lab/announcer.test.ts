import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { Announcer } from '../../src/lab/announcer.ts';

const line = (text, tone) => ({ sentence: [text], tone, messages: [7] });

test('while a run plays, what went wrong is told though more has happened since, and not too often', () => {
  const region = parseHTML('<p></p>').document.querySelector('p');
  const announcer = new Announcer(region);
  const said = (lines, playing, now) => {
    announcer.tell(lines, playing, now);
    return region.textContent;
  };
  expect(said([line('sent')], true, 0)).toBe('');
  expect(said([line('dropped', 'bad'), line('sent')], true, 100)).toBe('Message 7: dropped');
  expect(said([line('lost', 'bad')], true, 2_000)).toBe('Message 7: dropped');
  expect(said([line('refused', 'bad')], true, 3_000)).toBe('Message 7: refused');
  expect(said([line('acked', 'good')], false, 3_001)).toBe('Message 7: acked');
});
