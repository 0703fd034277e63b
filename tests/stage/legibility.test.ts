import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { noteWidth } from '../../src/stage/measures.ts';
import { CONNECT, openLab, runProgram } from '../support/labs.ts';
import { stageOf, texts } from '../support/stage.ts';

const numbersIn = (element, name) => (element.getAttribute(name) ?? '0').match(/-?[\d.]+/g).map(Number);

/** What `look` finds at each of many moments of a run. */
function throughout(trace, direction, look) {
  const { draw, choreography } = stageOf(trace, direction);
  return range(0, choreography.duration, choreography.duration / 200).flatMap((time) => look(draw(time)));
}

/** The boxes of a chip and of its caption, in the diagram's units. */
function boxesOf(chip) {
  const [x, y] = numbersIn(chip, 'transform');
  const box = (width, height, dy) => ({
    left: x - width / 2,
    right: x + width / 2,
    top: y + dy - height / 2,
    bottom: y + dy + height / 2,
  });
  const [rect, caption] = [chip.querySelector('rect'), chip.querySelector('.caption')];
  return [
    box(...numbersIn(rect, 'width'), ...numbersIn(rect, 'height'), 0),
    ...(caption ? [box(noteWidth(caption.textContent), 12, ...numbersIn(caption, 'y'))] : []),
  ];
}

test.each([
  ['routing/queue-lifetimes', 'away', 'across', 'queue deleted'],
  ['routing/queue-lifetimes', 'away', 'down', 'queue deleted'],
  ['reliability/persistence', 'forward', 'down', 'confirm'],
])('in %s, %s, %s, "%s" is never cut off', async (lesson, name, direction, words) => {
  const lab = await openLab(lesson, name);
  const greatest = Object.entries(lab.outline.controls).map(([control, { max }]) => [control, max]);
  const { trace } = await lab.run(lab.solution, [], Object.fromEntries(greatest));
  const margins = throughout(trace, direction, (svg) => {
    const [x, y, width, height] = numbersIn(svg, 'viewBox');
    return [...svg.querySelectorAll('.chip')]
      .filter(({ textContent }) => textContent.includes(words))
      .flatMap(boxesOf)
      .map(({ left, right, top, bottom }) => Math.min(left - x, x + width - right, top - y, y + height - bottom));
  });
  expect(margins).not.toEqual([]);
  expect(Math.min(...margins)).toBeGreaterThan(-0.1);
});

test.each(['across', 'down'])('a message that a full queue turns away covers none that it holds, %s', async (way) => {
  const { trace } = await (await openLab('reliability/length-limits', 'photos')).run();
  const covers = throughout(trace, way, (svg) => {
    const boxes = (selector) => [...svg.querySelectorAll(selector)].flatMap(boxesOf);
    return boxes('.chip.fallen').map((a) =>
      boxes('.chip.ready').some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
    );
  });
  expect(new Set(covers)).toEqual(new Set([false]));
});

test('calls of one kind do not pile up on the way to a service', async () => {
  const { trace } = await (await openLab('consuming/priorities', 'rush')).run();
  const counts = throughout(trace, 'down', (svg) => texts(svg, '.chip.call').length);
  expect(Math.max(...counts)).toBe(1);
});

test('a program that clears its title is captioned as if it had never had one', async () => {
  const { trace } = await runProgram(`${CONNECT} await ch.prefetch(4); await ch.consume('q', () => {});
    process.title = 'busy'; process.title = '';`);
  const { draw, choreography } = stageOf(trace);
  expect(texts(draw(choreography.duration), '.actors .note')).toEqual(['prefetch 4']);
});
