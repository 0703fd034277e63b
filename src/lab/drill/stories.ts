// Loaded when the stage is uncovered.
import type { Debrief } from '../../drills/protocol.ts';
import { button, element, part, render } from '../dom.ts';
import type { Line } from '../narration.ts';
import { timeOfDay } from '../words/dashboard.ts';
import { debrief as words } from '../words/debrief.ts';

/** A message that is requeued for ever has thousands. Its beginning and its end tell the story. */
const [FIRST_LINES, LAST_LINES] = [14, 8];

const row = ({ t, sentence, tone }: Line): HTMLElement =>
  element('li', { className: tone ?? '' }, element('time', {}, timeOfDay(t)), element('span', {}, ...render(sentence)));

function rows(story: Line[]): HTMLElement[] {
  const skipped = story.length - FIRST_LINES - LAST_LINES;
  if (skipped < 2) return story.map(row);
  const gap = element('li', { className: 'quiet' }, words.skipped(skipped));
  return [...story.slice(0, FIRST_LINES).map(row), gap, ...story.slice(-LAST_LINES).map(row)];
}

/** Offers the debrief's examples, and tells the story of the one that is followed. */
export function showStories(root: Element, debrief: Debrief, story: Line[], follow: (message: number) => void): void {
  const choices = part(root, 'examples');
  const focused = choices.contains(document.activeElement);
  const buttons = debrief.examples.map(({ fate, subject, message }) =>
    Object.assign(
      button(words.examples[fate](subject), () => follow(message)),
      { ariaPressed: String(message === debrief.trace.large?.follows) },
    ),
  );
  choices.replaceChildren(...buttons);
  if (focused) buttons.find(({ ariaPressed }) => ariaPressed === 'true')?.focus({ preventScroll: true });
  part(root, 'stories').hidden = buttons.length === 0;
  part(root, 'story').replaceChildren(...rows(story));
}
