import type { Progress } from '../grading/explorer.ts';
import type { Trial, Verdict } from '../grading/verdict.ts';
import { button, element, part, render } from './dom.ts';
import type { LabText } from './manifest.ts';
import { faultsOf, type Report, trialReport, verdictReport } from './telling/verdicts.ts';
import { controls } from './words/controls.ts';
import { plain } from './words/sentence.ts';

const SMALL_MAP = 60;

/** The pane under the editor: what is wrong with the code, or the verdict. */
export class VerdictView {
  readonly #pane: HTMLElement;
  readonly #text: LabText;
  readonly #onReport: (report: Report | undefined) => void;

  constructor(root: Element, text: LabText, onReport: (report: Report | undefined) => void) {
    this.#pane = part(root, 'verdict');
    this.#text = text;
    this.#onReport = onReport;
  }

  note(text: string = controls.howToCheck): void {
    this.#fill([element('p', { className: 'quiet' }, text)]);
    this.#onReport(undefined);
  }

  /** The first failure shows as soon as it is found, while the rest are tried. */
  progress({ done, total, found }: Progress): void {
    const bar = element('progress', total > 0 ? { max: total, value: done } : {});
    bar.ariaLabel = controls.check;
    const scope = controls.checking(done, total);
    if (found) this.report({ ...trialReport(found, this.#text), scope, place: undefined }, bar);
    else this.#fill([element('p', { className: 'quiet' }, scope), bar]);
    this.#pane.ariaBusy = 'true';
  }

  report(report: Report, map?: HTMLElement, ...actions: HTMLElement[]): void {
    const { tone, title, scope, details } = report;
    this.#fill([
      element('p', { className: `title ${tone}` }, ...render(title)),
      ...(scope ? [element('p', { className: 'quiet' }, scope)] : []),
      // A small map leads, as a picture of the verdict. A large one would push the explanation out of sight.
      ...(map && map.childElementCount <= SMALL_MAP ? [map] : []),
      ...details.map((sentence) => element('p', {}, ...render(sentence))),
      ...actions,
      ...(map && map.childElementCount > SMALL_MAP ? [map] : []),
    ]);
    this.#onReport(report);
  }

  verdict(verdict: Verdict, replay: (trial: Trial) => void, chosen = verdict.telling): void {
    const choose = (index: number): void => {
      const trial = verdict.map[index];
      if (!trial) return;
      this.verdict(verdict, replay, trial);
      this.#pane.querySelector<HTMLElement>('.crash-map [aria-pressed="true"]')?.focus();
    };
    const cells = verdict.map.map((trial, index) =>
      Object.assign(
        button(trial.failure ? '×' : '', () => choose(index), trial.failure ? 'bad' : 'good'),
        {
          title: faultsOf(trial).map(plain).join(' '),
          ariaPressed: String(trial === chosen),
          // One tab stop for the whole map; the arrow keys move within it.
          tabIndex: trial === (chosen ?? verdict.map[0]) ? 0 : -1,
          onkeydown: ({ key }: KeyboardEvent) => choose(index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? Number.NaN)),
        },
      ),
    );
    const map = element('div', { className: 'crash-map', role: 'group', ariaLabel: controls.crashMap }, ...cells);
    const actions = chosen
      ? [button(chosen.faults.length > 0 ? controls.replayCrash : controls.watchRun, () => replay(chosen))]
      : [];
    this.report(verdictReport(verdict, this.#text, chosen), cells.length > 0 ? map : undefined, ...actions);
  }

  #fill(children: HTMLElement[]): void {
    this.#pane.ariaBusy = null;
    this.#pane.replaceChildren(...children);
    this.#pane.parentElement?.scrollTo(0, 0);
  }
}
