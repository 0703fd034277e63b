import { DefinitionsError } from '../../../ops/definitions/file.ts';
import { refuseLargeFile } from '../../../ops/definitions/text.ts';
import { importSketch } from '../../../playground/import.ts';
import { button, element, render } from '../../dom.ts';
import { flaw } from '../../words/definitions.ts';
import { importing as words } from '../../words/topology.ts';
import type { Mount } from '../playground.ts';
import './topology.css';

export const mount: Mount = (root, playground) => {
  const input = element('input', { type: 'file', accept: '.json,application/json', hidden: true });
  const status = element('p', { role: 'status' });
  const target = element(
    'div',
    { className: 'drop' },
    button(words.choose, () => input.click(), 'primary'),
    words.orDrop,
    input,
  );

  const take = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    Object.assign(status, { className: '', textContent: words.reading });
    try {
      refuseLargeFile(file.size);
      const sketch = importSketch(file.name.replace(/\.json$/i, ''), new Uint8Array(await file.arrayBuffer()));
      await playground.open(sketch);
      status.replaceChildren();
      playground.showTab('review');
      playground.showTab('map');
      // The button that had the focus is now hidden.
      document.querySelector<HTMLElement>('[data-tab="review"]')?.focus();
      playground.say(words.done(sketch.queues.length, sketch.exchanges.length, sketch.bindings.length), 'good');
    } catch (error) {
      // A folder, or a file that has since been moved, gives a DOMException.
      if (!(error instanceof DefinitionsError || error instanceof DOMException)) throw error;
      const cause = 'flaw' in error && error.flaw ? flaw(error.flaw) : [error.message];
      status.className = 'bad';
      status.replaceChildren(...render(words.failed(file.name, cause)));
    }
    // The same file, once mended, is then a change too.
    input.value = '';
  };
  input.onchange = () => take(input.files?.[0]);
  root.ondragover = (event) => event.preventDefault();
  root.ondrop = (event) => {
    event.preventDefault();
    void take(event.dataTransfer?.files[0]);
  };

  const about = [element('p', {}, ...render(words.how)), element('p', { className: 'aside' }, words.privacy)];
  root.append(element('div', { className: 'topology' }, element('h2', {}, words.heading), target, status, ...about));
  return () => {};
};
