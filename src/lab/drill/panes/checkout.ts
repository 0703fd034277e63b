import type { Release } from '../../../drills/protocol.ts';
import type { Files } from '../../../sandbox/runner.ts';
import { write } from '../../dom.ts';
import { Editor } from '../../editor/editor.ts';
import { editorMarkup, isEditable } from '../../editor/markup.ts';
import { drill as words } from '../../words/drill.ts';
import type { Desk } from '../desk.ts';
import { ENV_FILE, filesOf, readEnv } from '../env-file.ts';
import type { Draft } from '../work.ts';

/** Monaco keeps its files for the life of the page, so each editor needs a folder of its own. */
let folders = 0;

const holds = (shown: Files, files: Files): boolean =>
  Object.entries(shown).every(([file, text]) => text === (files[file] ?? ''));

/** One service's files: the learner's draft if there is one, and otherwise the release that is running. */
export class Checkout {
  readonly root: HTMLElement;
  readonly #desk: Desk;
  readonly #service: string;
  readonly #editor: Editor;
  readonly #onEdit: () => void;
  #discarded: Draft | undefined;
  #replacing = false;

  constructor(parent: HTMLElement, desk: Desk, service: string, onEdit: () => void) {
    this.#desk = desk;
    this.#service = service;
    this.#onEdit = onEdit;
    // The environment stays among the files even if a release has emptied it.
    const files = filesOf(this.#releases[0] as Release);
    const names = Object.keys(files);
    this.root = parent.appendChild(editorMarkup(names));
    this.#editor = new Editor(
      this.root,
      { folder: `drill-${++folders}`, files, editable: names.filter(isEditable) },
      { code: (file) => this.#wanted[file], saveCode: () => this.#keep() },
      { run: () => void this.deploy(), edited: () => this.#replacing || onEdit() },
    );
  }

  update(state: HTMLElement, discard: HTMLElement, deploy: HTMLElement): void {
    if (!holds(this.#editor.files, this.#wanted)) {
      this.#replacing = true;
      this.#editor.replace(this.#wanted);
      this.#replacing = false;
    }
    const draft = this.#draft;
    write(state, words.draft(this.#running.version, draft?.base));
    write(discard, draft ? words.discard : words.undoDiscard);
    discard.hidden = !draft && !this.#discarded;
    deploy.ariaDisabled = String(!draft);
  }

  async deploy(): Promise<void> {
    const draft = this.#draft;
    if (!draft) return;
    const { [ENV_FILE]: settings, ...files } = draft.files;
    const read = settings === undefined ? undefined : readEnv(settings);
    if (read && 'badLine' in read) return this.#editor.mark({ file: ENV_FILE, line: read.badLine, note: words.badEnv });
    const outcome = await this.#desk.operate({ type: 'deploy', service: this.#service, files, ...read });
    if (outcome === 'done' && draft === this.#draft) this.#setDraft(undefined);
    else if (outcome !== 'done' && outcome?.kind === 'syntax') this.#editor.mark(outcome.place);
    this.#onEdit();
  }

  /** Or, if that has just been done, undoes it. */
  discard(): void {
    const draft = this.#draft;
    this.#setDraft(draft ? undefined : this.#discarded);
    this.#discarded = draft;
    this.#onEdit();
  }

  get #releases(): Release[] {
    return this.#desk.incident.status.services.find(({ name }) => name === this.#service)?.releases ?? [];
  }

  get #running(): Release {
    return this.#releases.at(-1) as Release;
  }

  get #draft(): Draft | undefined {
    return this.#desk.work.drafts[this.#service];
  }

  get #wanted(): Files {
    return { [ENV_FILE]: '', ...(this.#draft?.files ?? filesOf(this.#running)) };
  }

  #keep(): void {
    if (this.#replacing) return;
    this.#desk.expectDeploy();
    const { files } = this.#editor;
    const base = this.#draft?.base ?? this.#running.version;
    this.#setDraft(holds(files, filesOf(this.#running)) ? undefined : { base, files });
  }

  #setDraft(draft: Draft | undefined): void {
    this.#desk.work.drafts[this.#service] = draft;
    this.#desk.changed();
  }
}
