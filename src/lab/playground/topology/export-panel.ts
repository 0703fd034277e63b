import { declaringCode, definitionsFile } from '../../../playground/export.ts';
import { type Model, modelOf } from '../../../playground/model.ts';
import { button, element, render, saveFile } from '../../dom.ts';
import { exporting as words } from '../../words/topology.ts';
import type { Mount } from '../playground.ts';
import './topology.css';

const LINES_SHOWN = 400;

const FORMATS = [
  { title: words.definitions, about: words.aboutDefinitions, file: 'definitions.json', write: definitionsFile },
  { title: words.code, about: words.aboutCode, file: 'declare.mjs', write: declaringCode },
];

export const mount: Mount = (root, playground) => {
  const panel = root.appendChild(element('div', { className: 'topology' }));
  let shown: Model | undefined;
  return () => {
    const { sketch } = playground;
    const model = modelOf(sketch);
    if (model === shown) return;
    shown = model;
    const partial = model.refused.length > 0 || sketch.omissions.some(({ kind }) => kind !== 'credentials');
    panel.replaceChildren(
      ...(partial ? [element('p', { className: 'bad' }, words.partial)] : []),
      ...FORMATS.flatMap(({ title, about, file, write }) => {
        const text = write(sketch);
        return [
          element('h2', {}, title),
          element('p', { className: 'aside' }, ...render(about)),
          button(words.download(file), () => saveFile(file, new Blob([text]))),
          element('pre', { tabIndex: 0, role: 'group', ariaLabel: file }, beginning(text)),
        ];
      }),
    );
  };
};

function beginning(text: string): string {
  const lines = text.split('\n');
  const left = lines.length - LINES_SHOWN;
  return left > 1 ? [...lines.slice(0, LINES_SHOWN), words.moreLines(left)].join('\n') : text;
}
