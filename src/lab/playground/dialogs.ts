// The list of sketches, and the share link.
import { exampleSketch } from '../../playground/example.ts';
import { LinkError, writeLink } from '../../playground/link.ts';
import { blankSketch, type Sketch } from '../../playground/sketch.ts';
import { button, element } from '../dom.ts';
import { controls } from '../words/controls.ts';
import { playground } from '../words/playground.ts';
import { language } from '../words/site.ts';
import { sketches as words } from '../words/sketches.ts';
import type { Library } from './library.ts';

function openDialog(root: Element, title: string, ...content: Node[]): HTMLDialogElement {
  const close = button(controls.close, () => dialog.close());
  const heading = element('div', { className: 'heading' }, element('h2', {}, title), close);
  const dialog = element(
    'dialog',
    { className: 'card', ariaLabel: title, onclose: () => dialog.remove() },
    heading,
    ...content,
  );
  root.append(dialog);
  dialog.showModal();
  return dialog;
}

export async function share(root: Element, sketch: Sketch): Promise<void> {
  const { unread: _, ...shared } = sketch;
  const fragment = await writeLink('sketch', shared).catch((error) => {
    if (!(error instanceof LinkError)) throw error;
  });
  if (!fragment)
    return void openDialog(root, playground.share, element('p', { className: 'bad' }, words.tooLargeToShare));
  const value = location.origin + location.pathname + fragment;
  const field = element('input', { value, readOnly: true, ariaLabel: words.link, onfocus: () => field.select() });
  const outcome = element('p', { role: 'status' });
  const copy = button(
    words.copy,
    async () => {
      try {
        await navigator.clipboard.writeText(value);
        outcome.textContent = words.copied;
      } catch {
        field.focus();
        outcome.textContent = words.copyByHand;
      }
    },
    'primary',
  );
  openDialog(
    root,
    playground.share,
    element('p', {}, words.aboutLink),
    element('div', { className: 'row' }, field, copy),
    outcome,
  );
  copy.focus();
}

export interface Reader {
  library: Library;
  current(): { id: string; sketch: Sketch };
  open(sketch: Sketch): Promise<void>;
  reopen(id: string): Promise<void>;
  discard(id: string): Promise<void>;
}

export async function browse(root: Element, reader: Reader): Promise<void> {
  const list = element('ul', { className: 'sketches' });
  const leaving = (action: () => Promise<void>) => (): void => {
    dialog.close();
    void action();
  };
  const fill = async (): Promise<void> => {
    const rows = (await reader.library.list()).map(({ id, name, savedAt }) => {
      const when = savedAt
        ? new Date(savedAt).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })
        : words.notSaved;
      const open = button(
        name,
        leaving(() => reader.reopen(id)),
        'open',
      );
      if (id === reader.current().id) open.ariaCurrent = 'true';
      // Undo does not bring a sketch back, so the button asks once more.
      const discard = button(words.discard, () => {
        Object.assign(discard, { textContent: words.reallyDiscard, ariaLabel: null, className: 'bad' });
        discard.onclick = () =>
          reader
            .discard(id)
            .then(fill)
            .then(() => dialog.querySelector('button')?.focus());
      });
      discard.ariaLabel = words.discardNamed(name);
      return element('li', {}, open, element('span', { className: 'quiet' }, when), discard);
    });
    list.replaceChildren(...(rows.length > 0 ? rows : [element('li', { className: 'quiet' }, words.none)]));
  };
  await fill();
  const starts = element(
    'div',
    { className: 'row' },
    button(
      words.blank,
      leaving(() => reader.open(blankSketch(words.untitled))),
      'primary',
    ),
    button(
      words.duplicate,
      leaving(() => reader.open(reader.current().sketch)),
    ),
    button(
      words.example,
      leaving(() => reader.open(exampleSketch(playground.exampleName))),
    ),
  );
  const dialog = openDialog(root, playground.sketches, starts, list);
}
