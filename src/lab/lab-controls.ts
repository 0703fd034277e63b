import type { Settings } from '../grading/outcome.ts';
import type { Effect } from '../sim/intervention.ts';
import { part, render } from './dom.ts';
import type { LabManifest } from './manifest.ts';
import type { Show } from './show.ts';
import { fromTemplate } from './words/sentence.ts';

/** A lab's own sliders, choices and buttons, and its remark on the run. */
export class LabControls {
  readonly #form: HTMLFormElement | null;
  readonly #remark: HTMLElement | null;
  readonly #manifest: LabManifest;
  /** Null while what the build wrote there stands. */
  #said: Show['remark'] | null = null;
  #shown: Show | undefined;

  constructor(root: Element, manifest: LabManifest, on: { changed(): void; act(effect: Effect): void }) {
    this.#manifest = manifest;
    this.#form = root.querySelector('[data-part="lab-controls"]');
    this.#remark = root.querySelector('[data-part="remark"]');
    this.#form?.addEventListener('input', () => this.#echo());
    this.#form?.addEventListener('change', ({ target }) => {
      for (const [name, control] of Object.entries(manifest.outline.controls)) {
        if ('about' in control && control.about === (target as HTMLInputElement).name)
          this.#field(name).value = String(manifest.outline.settings[name]);
      }
      on.changed();
    });
    this.#form?.addEventListener('submit', (event) => event.preventDefault());
    for (const [name, effect] of Object.entries(manifest.outline.actions))
      part(root, `action-${name}`).onclick = () => on.act(effect);
  }

  get settings(): Settings {
    const { controls } = this.#manifest.outline;
    const fields = this.#form ? [...new FormData(this.#form)] : [];
    return Object.fromEntries(
      fields.map(([name, value]) => [name, 'min' in (controls[name] ?? {}) ? Number(value) : String(value)]),
    );
  }

  update(show: Show, played: number): void {
    // A replay of the check may run under other settings than the learner had chosen.
    if (show !== this.#shown) this.#adopt(show.settings);
    this.#shown = show;
    const remark = show.remark && show.remark.event < played ? show.remark : undefined;
    if (!this.#remark || remark === this.#said) return;
    this.#said = remark;
    this.#remark.className = remark?.tone ?? '';
    const template = remark ? (this.#manifest.text.remarks[remark.code] ?? '') : '';
    this.#remark.replaceChildren(
      ...(remark ? render(fromTemplate(template, { ...remark.values, message: remark.message })) : []),
    );
  }

  #adopt(settings: Settings): void {
    for (const name of Object.keys(this.#manifest.outline.controls)) {
      const field = this.#field(name);
      if (field !== document.activeElement) field.value = String(settings[name]);
    }
    this.#echo();
  }

  #field(name: string): HTMLInputElement {
    return this.#form?.elements.namedItem(name) as HTMLInputElement;
  }

  #echo(): void {
    for (const output of this.#form?.querySelectorAll('output') ?? []) {
      output.value = String(this.settings[output.dataset.of as string]);
    }
  }
}
