import { element } from '../dom.ts';
import { controls } from '../words/controls.ts';

const AS_TYPED = {
  wrap: 'off',
  spellcheck: false,
  autocomplete: 'off',
  autocapitalize: 'off',
  autocorrect: false,
} as const;

export const isEditable = (file: string): boolean => !file.endsWith('.d.ts');

function withData<Made extends HTMLElement>(made: Made, data: Record<string, string>): Made {
  Object.assign(made.dataset, data);
  return made;
}

/** What Workbench.astro writes for a lab, for files that the build does not know. */
export function editorMarkup(files: string[], labelOf = (file: string): string => file): HTMLElement {
  const tabs = files.map((tab, nth) => {
    const state = { ariaSelected: String(nth === 0), tabIndex: nth === 0 ? 0 : -1 };
    return withData(element('button', { type: 'button', role: 'tab', ...state }, labelOf(tab)), { tab });
  });
  const sheets = files.map((file, nth) => {
    const area = element('textarea', {
      ...AS_TYPED,
      ariaLabel: controls.editorLabel(file),
      readOnly: !isEditable(file),
    });
    const listing = element('div', { ariaHidden: 'true' }, element('pre', {}, element('code')));
    return withData(element('div', { className: 'sheet', hidden: nth > 0 }, element('div', {}, listing, area)), {
      file,
    });
  });
  return element(
    'div',
    { className: 'editor' },
    withData(element('div', { role: 'tablist' }, ...tabs), { part: 'file-tabs' }),
    withData(element('div', { className: 'sheets' }, ...sheets), { part: 'sheets' }),
  );
}
