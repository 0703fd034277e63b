// Loaded only when someone starts to edit.
import { editor, KeyCode, KeyMod, Range, Uri } from 'monaco-editor/editor';
import 'monaco-editor/features/register.all';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/languages/definitions/typescript/register';
import 'monaco-editor/languages/definitions/yaml/register';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import {
  ModuleKind,
  ModuleResolutionKind,
  ScriptTarget,
  typescriptDefaults,
} from 'monaco-editor/languages/features/typescript/register';
import TypeScriptWorker from 'monaco-editor/languages/features/typescript/ts.worker?worker';
import type { Files } from '../../sandbox/runner.ts';
import { isProgram } from '../../sim/scenario.ts';
import { element } from '../dom.ts';
import { controls } from '../words/controls.ts';
import type { Mark, Surface, SurfaceEvents } from './surface.ts';
import { TYPE_FILES } from './type-files.ts';

/** TypeScript's `moduleDetection: 'force'`, so that a file with no import may still use top-level await. */
const EVERY_FILE_A_MODULE = 3;

globalThis.MonacoEnvironment = {
  getWorker: (_, label) => (label === 'typescript' ? new TypeScriptWorker() : new EditorWorker()),
};

typescriptDefaults.setCompilerOptions({
  target: ScriptTarget.ESNext,
  module: ModuleKind.ESNext,
  moduleResolution: ModuleResolutionKind.NodeJs,
  moduleDetection: EVERY_FILE_A_MODULE,
  lib: ['lib.esnext.d.ts'],
  esModuleInterop: true,
  strict: true,
  // Plain JavaScript is a right answer too.
  noImplicitAny: false,
  useUnknownInCatchVariables: false,
  allowNonTsExtensions: true,
});
typescriptDefaults.setEagerModelSync(true);
typescriptDefaults.setExtraLibs(
  Object.entries(TYPE_FILES).map(([path, content]) => ({ filePath: `file:///${path}`, content })),
);

/** The colours of the listing that Monaco replaces. */
function applyTheme(): void {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): string => style.getPropertyValue(name).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  const tokens = {
    '': 'ink',
    keyword: 'code-keyword',
    string: 'code-string',
    number: 'code-constant',
    comment: 'muted',
    type: 'code-constant',
  };
  editor.defineTheme('warren', {
    base: document.documentElement.dataset.theme === 'light' ? 'vs' : 'vs-dark',
    inherit: false,
    rules: Object.entries(tokens).map(([token, name]) => ({ token, foreground: colour(`--${name}`) })),
    colors: {
      'editor.background': colour('--paper'),
      'editor.foreground': colour('--ink'),
      'editorLineNumber.foreground': colour('--muted'),
      'editorLineNumber.activeForeground': colour('--ink'),
    },
  });
  editor.setTheme('warren');
}
applyTheme();
new MutationObserver(applyTheme).observe(document.documentElement, { attributeFilter: ['data-theme'] });

export class MonacoSurface implements Surface {
  readonly #editor: editor.IStandaloneCodeEditor;
  readonly #models = new Map<string, editor.ITextModel>();
  readonly #editable: readonly string[];
  readonly #marks: editor.IEditorDecorationsCollection;

  constructor(parent: HTMLElement, folder: string, files: Files, editable: readonly string[], events: SurfaceEvents) {
    this.#editable = editable;
    for (const [file, text] of Object.entries(files)) {
      const model = editor.createModel(
        text,
        isProgram(file) ? 'typescript' : 'yaml',
        Uri.parse(`file:///${folder}/${file}`),
      );
      model.updateOptions({
        tabSize: 2,
        bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
      });
      model.onDidChangeContent(() => events.changed(file, model.getValue()));
      this.#models.set(file, model);
    }
    const { fontFamily, fontSize, lineHeight } = getComputedStyle(parent);
    this.#editor = editor.create(parent.appendChild(element('div', { className: 'monaco' })), {
      model: null,
      automaticLayout: true,
      fixedOverflowWidgets: true,
      fontFamily,
      fontSize: Number.parseFloat(fontSize),
      lineHeight: Number.parseFloat(lineHeight),
      padding: { top: 10, bottom: 10 },
      lineNumbersMinChars: 3,
      lineDecorationsWidth: 8,
      minimap: { enabled: false },
      stickyScroll: { enabled: false },
      guides: { indentation: false },
      folding: false,
      overviewRulerLanes: 0,
      overviewRulerBorder: false,
      renderLineHighlight: 'none',
      scrollBeyondLastLine: false,
      scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 8, horizontalScrollbarSize: 8 },
    });
    this.#editor.addAction({
      id: 'run',
      label: controls.run,
      keybindings: [KeyMod.CtrlCmd | KeyCode.Enter],
      run: events.run,
    });
    this.#letTabLeave();
    this.#marks = this.#editor.createDecorationsCollection();
  }

  /** Tab indents once someone has clicked or typed here. Until then, and after Escape, it moves on through the page. */
  #letTabLeave(): void {
    const leaves = (tabFocusMode: boolean): void => this.#editor.updateOptions({ tabFocusMode });
    leaves(true);
    this.#editor.onDidBlurEditorWidget(() => leaves(true));
    this.#editor.onMouseUp(() => leaves(false));
    this.#editor.onKeyDown(({ keyCode }) => {
      if (keyCode !== KeyCode.Tab && keyCode !== KeyCode.Shift) leaves(keyCode === KeyCode.Escape);
    });
  }

  open(file: string): void {
    this.#editor.setModel(this.#models.get(file) ?? null);
    this.#editor.updateOptions({
      readOnly: !this.#editable.includes(file),
      ariaLabel: `${controls.editorLabel(file)}. ${controls.leaveEditor}`,
    });
  }

  /** As an edit, so that Ctrl+Z undoes it. */
  write(file: string, text: string): void {
    const model = this.#models.get(file);
    model?.pushStackElement();
    model?.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
  }

  mark(mark: Mark | undefined): void {
    this.#marks.clear();
    const model = this.#editor.getModel();
    if (!mark || !model) return;
    const range = model.validateRange(new Range(mark.line, 1, mark.line, Number.MAX_SAFE_INTEGER));
    const after = mark.note ? { content: `  ${mark.note}`, inlineClassName: 'faulty-note' } : null;
    this.#marks.set([{ range, options: { isWholeLine: true, className: 'faulty', marginClassName: 'faulty', after } }]);
    this.#editor.revealLineInCenterIfOutsideViewport(mark.line);
  }

  close(): void {
    for (const each of [this.#editor, ...this.#models.values()]) each.dispose();
  }

  /** Carries on from where the learner was in the text area. */
  takeOver(start: number, end: number): void {
    const model = this.#editor.getModel() as editor.ITextModel;
    const selection = Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
    this.#editor.setSelection(selection);
    this.#editor.revealRange(selection);
    this.#editor.focus();
  }
}
