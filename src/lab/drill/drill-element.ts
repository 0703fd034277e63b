import { part } from '../dom.ts';
import { PROGRESS_EVENT, Saved } from '../storage.ts';
import { controls } from '../words/controls.ts';
import { drill as words } from '../words/drill.ts';
import { type DrillManifest, SOLVED } from './manifest.ts';
import { Shift } from './shift.ts';
import { deal, isWork, newWork, randomSeed, seedIn, type Work } from './work.ts';

/** Brings the markup of Drill.astro to life: it chooses the incident, keeps its work, and starts afresh when asked. */
export class DrillElement extends HTMLElement {
  readonly #manifest: DrillManifest = JSON.parse(part(this, 'manifest').textContent);
  readonly #blank = part(this, 'shift').cloneNode(true);
  readonly #saved = new Saved(this.#manifest.page, (trouble) => {
    this.#warn(controls.storageTrouble[trouble]);
  });
  #shift: Shift | undefined;

  connectedCallback(): void {
    const asked = new URL(location.href).searchParams.get('seed');
    const seed = seedIn(asked ?? '');
    if (asked !== null && seed === undefined) this.#warn(words.badSeed(asked.slice(0, 40)));
    this.#begin(this.#workOn(seed ?? this.#unfinishedSeed() ?? randomSeed(), this.#manifest.guided));
  }

  #unfinishedSeed(): number | undefined {
    const seed = this.#saved.lastSeed();
    return seed !== undefined && this.#saved.incident(seed, isWork)?.shown !== 'debrief' ? seed : undefined;
  }

  #workOn(seed: number, guided: boolean): Work {
    const { cases } = this.#manifest;
    const saved = this.#saved.incident(seed, isWork);
    return saved && saved.drill in cases ? saved : newWork(deal(Object.keys(cases), seed), seed, guided);
  }

  /** `shelved` is the work that has just been put aside, which can be had back until something is changed here. */
  #begin(work: Work, shelved?: Work, focus?: string): void {
    const root = this.#blank.cloneNode(true) as HTMLElement;
    const { seed } = work.file;
    const link = new URL(`?seed=${seed}`, location.href).href;
    history.replaceState(null, '', link + location.hash);
    this.#shift?.close();
    part(this, 'shift').replaceWith(root);
    this.#saved.saveLastSeed(seed);

    const [again, copy] = [part(root, 'start-over'), part(root, 'copy-link')];
    let undoable = shelved;
    const keep = (): void => {
      if (work.file.interventions.length + work.file.named.length > 0) undoable = undefined;
      again.textContent = undoable ? words.undo : words.startOver;
      this.#saved.saveIncident(seed, isWork, work);
    };
    again.onclick = () => {
      if (undoable) this.#begin(undoable, undefined, 'start-over');
      else this.#begin(newWork(work.drill, seed, work.guided), work, 'start-over');
    };
    part(root, 'another').onclick = () => this.#begin(this.#workOn(randomSeed(), work.guided), work, 'another');
    copy.onclick = async () => {
      await navigator.clipboard.writeText(link);
      copy.textContent = words.linkCopied;
    };
    copy.onblur = () => copy.replaceChildren(words.copyLink);
    // Where a page may not write to the clipboard, the address bar has the link.
    copy.hidden = !isSecureContext;
    keep();
    this.#shift = new Shift(root, this.#manifest, work, { link, keep, solved: () => this.#solved(work) });
    if (focus) part(root, focus).focus();
  }

  #solved({ drill }: Work): void {
    new Saved(`drills/${drill}`).saveGoal(SOLVED.lab, SOLVED.goal);
    document.dispatchEvent(new Event(PROGRESS_EVENT));
  }

  #warn(text: string): void {
    Object.assign(part(this, 'warning'), { hidden: false, textContent: text });
  }
}
