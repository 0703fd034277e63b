// Loaded when Compare is first pressed.
import './styles/comparison.css';
import { diffLines } from 'diff';
import type { Files } from '../sandbox/runner.ts';
import { button, element } from './dom.ts';
import { controls } from './words/controls.ts';

const SIGNS = { added: '+', removed: '−', same: ' ' };

/** Shows how the solution differs from the learner's files. It changes nothing. */
export function compare(parent: Element, mine: Files, solution: Files): void {
  const sections = Object.entries(mine).flatMap(([file, text]) => {
    const changes = diffLines(text, solution[file] ?? text, { stripTrailingCr: true, ignoreNewlineAtEof: true });
    const lines = changes.flatMap(({ value, added, removed }) => {
      const kind = added ? 'added' : removed ? 'removed' : 'same';
      const tag = added ? 'ins' : removed ? 'del' : 'span';
      return value
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => element(tag, {}, element('i', {}, SIGNS[kind]), `${line}\n`));
    });
    return [element('h3', {}, file), element('pre', { tabIndex: 0 }, ...lines)];
  });
  const close = button(controls.close, () => dialog.close());
  const heading = element(
    'div',
    { className: 'bar' },
    element('p', { className: 'spring' }, controls.comparison),
    close,
  );
  const dialog = element('dialog', { className: 'comparison', ariaLabel: controls.compare }, heading, ...sections);
  dialog.onclose = () => dialog.remove();
  dialog.onclick = ({ target }) => target === dialog && dialog.close();
  parent.append(dialog);
  dialog.showModal();
}
