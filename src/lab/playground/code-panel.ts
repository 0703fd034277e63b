import { button, element, render } from '../dom.ts';
import { Editor } from '../editor/editor.ts';
import { editorMarkup, isEditable } from '../editor/markup.ts';
import { building as words } from '../words/building.ts';
import { controls } from '../words/controls.ts';
import { playground as pageWords } from '../words/playground.ts';
import type { Mount, Playground } from './playground.ts';

/** Monaco knows a file by its path, so each editor has a folder of its own. */
let editors = 0;

const tabLabel = (file: string): string => (isEditable(file) ? file : controls.readOnly(file));

/** The sketch's files in the lab's editor. */
export const mount: Mount = (root, playground) => {
  const outcome = element('p', { role: 'status' });
  const bar = element(
    'div',
    { className: 'bar' },
    button(controls.run, () => playground.run(), 'primary'),
    outcome,
  );
  let editor: Editor | undefined;
  let shown: Pick<Playground, 'selected' | 'outcome'> & { files: string } = {
    files: '',
    selected: undefined,
    outcome: {},
  };
  /** What the editor holds. Anything else has come from undo, or from another sketch. */
  let held: Record<string, string> = {};

  const rebuild = (names: string[]): void => {
    const { files } = playground.sketch;
    const editable = names.filter(isEditable);
    editor?.close();
    editor = undefined;
    held = { ...files };
    if (editable.length === 0) {
      root.replaceChildren(element('p', { className: 'quiet empty' }, words.noCode));
      return;
    }
    root.replaceChildren(editorMarkup([...editable, ...names.filter((file) => !isEditable(file))], tabLabel), bar);
    const saveCode = (file: string, text: string): void => {
      held[file] = text;
      playground.type(file, text);
      outcome.replaceChildren(words.notRunYet);
      outcome.className = 'quiet';
    };
    editor = new Editor(
      root,
      { folder: `playground/${++editors}`, files, editable },
      { code: () => undefined, saveCode },
      { run: () => playground.run(), edited() {} },
    );
  };

  const tell = (): void => {
    const { report } = playground.outcome;
    editor?.mark(report?.place);
    outcome.className = 'bad';
    outcome.replaceChildren(...(report ? render(pageWords.report(report.title, report.details[0] ?? [])) : []));
  };

  return () => {
    const { sketch, selected } = playground;
    const names = Object.keys(sketch.files);
    const stale = shown.files !== JSON.stringify(names) || names.some((file) => held[file] !== sketch.files[file]);
    if (stale) rebuild(names);
    const file = selected?.section === 'actors' && selected.item.kind === 'program' && selected.item.file;
    if (file && (stale || selected !== shown.selected))
      root.querySelector<HTMLElement>(`[data-tab="${CSS.escape(file)}"]`)?.click();
    if (stale || shown.outcome !== playground.outcome) tell();
    shown = { files: JSON.stringify(names), selected, outcome: playground.outcome };
  };
};
