import { range } from 'd3-array';
import { element, part, render, write } from '../dom.ts';
import { drill as words } from '../words/drill.ts';
import type { Sentence } from '../words/sentence.ts';
import { type Desk, worded } from './desk.ts';
import { verdictOn } from './notes.ts';

const paragraph = (className: string, sentence: Sentence): HTMLElement =>
  element('p', { className }, ...render(sentence));

/** The two things that close an incident: naming its cause, and testing its fix. */
export class Diagnosis {
  readonly #root: HTMLElement;
  readonly #desk: Desk;
  readonly #choice: HTMLDetailsElement;
  #verifying = false;
  #drawn = { step: '', diagnosis: '', verdict: '' };

  constructor(root: Element, desk: Desk) {
    this.#root = part(root, 'case');
    this.#desk = desk;
    this.#choice = part(root, 'cause');
    const options = Object.entries(desk.text.suspects).map(([value, { label, tell }]) => {
      const checked = desk.incident.file.named.at(-1)?.suspect === value;
      const input = element('input', { type: 'radio', name: 'suspect', required: true, value, checked });
      const about = element('small', {}, ...render(worded(desk, tell)));
      return element('label', {}, input, element('span', {}, ...render(worded(desk, label)), about));
    });
    part(root, 'suspects').append(...options);
    const form = part<HTMLFormElement>(root, 'naming');
    form.onsubmit = (event) => {
      event.preventDefault();
      if (desk.incident.name(String(new FormData(form).get('suspect'))) !== 'refuted') {
        this.#choice.open = false;
        this.#choice.querySelector('summary')?.focus();
      }
      desk.changed();
      // The button can be pressed from anywhere in the list, and the answer is at its end.
      part(root, 'diagnosis').scrollIntoView({ block: 'nearest' });
    };
    part(root, 'verify').onclick = () => this.#verify();
  }

  update(): void {
    const { incident, work } = this.#desk;
    const { step } = incident.guidance;
    if (work.guided && step === 'suspect' && step !== this.#drawn.step) this.#choice.open = true;
    this.#drawn.step = step;
    this.#choice.classList.toggle('telling', work.guided && work.hints.suspect === words.suspectHints.length);
    part(this.#root, 'verify').classList.toggle('primary', !work.guided || step === 'verify');
    this.#drawDiagnosis();
    this.#drawVerdict();
  }

  async #verify(): Promise<void> {
    if (this.#verifying) return;
    const desk = this.#desk;
    const { file } = desk.incident;
    this.#verifying = true;
    this.#drawVerdict();
    await desk.attempt(async () => {
      await desk.incident.verify().finally(() => {
        this.#verifying = false;
      });
      desk.work.staged.push(...range(file.verdicts.at(-1)?.after ?? 0, file.interventions.length));
    });
  }

  #drawDiagnosis(): void {
    const desk = this.#desk;
    const { diagnosis } = desk.incident.guidance;
    const named = desk.incident.file.named.at(-1)?.suspect ?? '';
    if (diagnosis === 'none' || this.#drawn.diagnosis === diagnosis + named) return;
    this.#drawn.diagnosis = diagnosis + named;
    const { label, tell } = desk.text.suspects[named] ?? {};
    const tone = { unproven: 'quiet', refuted: 'bad', confirmed: 'good' }[diagnosis];
    part(this.#root, 'diagnosis').replaceChildren(
      paragraph('', worded(desk, label)),
      paragraph(tone, [words.diagnoses[diagnosis], ' ', ...(diagnosis === 'confirmed' ? [] : worded(desk, tell))]),
    );
  }

  #drawVerdict(): void {
    const { file, guidance, briefing } = this.#desk.incident;
    const state = `${this.#verifying} ${file.verdicts.length} ${guidance.step === 'done'}`;
    if (state === this.#drawn.verdict) return;
    this.#drawn.verdict = state;
    write(part(this.#root, 'verify'), this.#verifying ? words.verifying : words.verify);
    const last = this.#verifying ? undefined : file.verdicts.at(-1);
    const box = part(this.#root, 'verdict');
    if (!last) box.replaceChildren();
    else if (last.violation) {
      const { title, why } = verdictOn(this.#desk, last.violation);
      box.replaceChildren(paragraph('title bad', title), paragraph('', why), paragraph('quiet', [words.rehearsal]));
    } else {
      const next = guidance.step === 'done' ? '' : words.nameToClose;
      box.replaceChildren(
        paragraph('title good', [words.holds]),
        paragraph('', [words.holdsWhy(briefing.verifyLasts), ' ', next]),
      );
    }
  }
}
