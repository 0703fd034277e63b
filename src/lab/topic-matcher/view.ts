import { part, render } from '../dom.ts';
import { caption, conclusion, matcherWords } from '../words/topic-matcher.ts';
import { align } from './alignment.ts';

/** Fills the matcher's steps and conclusion. It makes nodes in their own document, so that the build can call it too. */
export function drawMatch(root: Element, pattern: string, key: string): void {
  const make = (tag: string, className: string, ...children: (Node | string)[]): Element => {
    const made = root.ownerDocument.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
  };
  const tiles = (className: string, words: string[]): Element =>
    make('span', className, ...words.map((word) => make('span', 'tile', word || '""')));

  const alignment = align(pattern, key);
  const culprit = alignment.steps.find(({ kind }) => kind !== 'took');
  const steps = alignment.steps.map((step) => {
    const state = step.kind === 'took' ? 'took' : step === culprit ? 'failed' : 'idle';
    const verb = state === 'took' ? matcherWords.took : matcherWords.refused;
    const paired = step.part !== undefined && step.words.length > 0;
    return make(
      'li',
      state,
      tiles('part', step.part === undefined ? [] : [step.part]),
      make('span', paired ? 'link' : '', make('span', 'sr-only', paired ? verb : '')),
      tiles('words', step.words),
      make('span', 'caption', state === 'idle' ? matcherWords.notReached : caption(step)),
    );
  });
  part(root, 'steps').replaceChildren(...steps);

  const said = part(root, 'conclusion');
  said.className = alignment.matches ? 'good' : 'bad';
  said.replaceChildren(...render(conclusion(alignment), root.ownerDocument));
}
