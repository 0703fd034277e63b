import type { Files } from '../../sandbox/runner.ts';
import { part } from '../dom.ts';
import type { Saved } from '../storage.ts';
import { tabs } from '../tabs.ts';
import type { Mark, Surface, SurfaceEvents } from './surface.ts';
import { TextAreas } from './text-areas.ts';

export interface Sources {
  /** Unique in the page. */
  folder: string;
  files: Files;
  editable: readonly string[];
}

/** Holds the learner's files, saves each change, and swaps in Monaco when someone with a mouse starts to edit. */
export class Editor {
  readonly #starter: Files;
  readonly #texts: Files = {};
  readonly #events: SurfaceEvents;
  readonly #select: (file: string) => void;
  #surface: Surface;
  #file: string;
  #marked: Mark | undefined;

  constructor(
    root: Element,
    sources: Sources,
    saved: Pick<Saved, 'code' | 'saveCode'>,
    on: { run(): void; edited(): void },
  ) {
    const { files, editable } = sources;
    this.#starter = files;
    this.#file = editable[0] as string;
    this.#events = {
      run: on.run,
      changed: (file, text) => {
        this.#texts[file] = text;
        saved.saveCode(file, text);
        this.mark(undefined);
        on.edited();
      },
    };
    const areas = new TextAreas(root, this.#events);
    this.#surface = areas;
    for (const file of editable) this.#texts[file] = saved.code(file) ?? (files[file] as string);
    for (const [file, text] of Object.entries({ ...files, ...this.#texts })) areas.write(file, text);
    this.#select = tabs(part(root, 'file-tabs'), (file) => {
      this.#file = file;
      this.#surface.open(file);
    });

    if (matchMedia('(pointer: coarse)').matches) return;
    const sheets = part(root, 'sheets');
    // If it cannot be fetched, the text areas go on working.
    const upgrade = (): void => void this.#upgrade(sheets, sources, areas).catch(console.warn);
    sheets.addEventListener('focusin', upgrade, { once: true });
  }

  /** The files that the learner may edit. */
  get files(): Files {
    return { ...this.#texts };
  }

  get changed(): boolean {
    return Object.entries(this.#texts).some(([file, text]) => text !== this.#starter[file]);
  }

  replace(files: Files): void {
    for (const file of Object.keys(this.#texts)) {
      this.#surface.write(file, files[file] as string);
      this.#events.changed(file, files[file] as string);
    }
  }

  /** For an editor whose markup is about to go. */
  close(): void {
    this.#surface.close?.();
  }

  mark(mark: Mark | undefined): void {
    this.#marked = mark && mark.file in this.#starter ? mark : undefined;
    if (this.#marked && this.#marked.file !== this.#file) this.#select(this.#marked.file);
    this.#surface.mark(this.#marked);
  }

  async #upgrade(sheets: HTMLElement, { folder, editable }: Sources, areas: TextAreas): Promise<void> {
    const { MonacoSurface } = await import('./monaco.ts');
    const typing = areas.focused;
    const files = { ...this.#starter, ...this.#texts };
    const monaco = new MonacoSurface(sheets, folder, files, editable, this.#events);
    this.#surface = monaco;
    monaco.open(this.#file);
    monaco.mark(this.#marked);
    if (typing) monaco.takeOver(typing.selectionStart, typing.selectionEnd);
    sheets.classList.add('upgraded');
  }
}
