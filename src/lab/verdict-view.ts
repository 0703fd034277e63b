// A check's progress and its verdict. Loaded when someone reaches for Check.
import './styles/crash-map.css';
import type { Progress } from '../grading/explorer.ts';
import type { Trial, Verdict } from '../grading/verdict.ts';
import { button, element } from './dom.ts';
import type { LabText } from './manifest.ts';
import type { ReportView } from './report-view.ts';
import { faultsOf, trialReport, verdictReport } from './telling/trials.ts';
import { controls } from './words/controls.ts';
import { plain } from './words/sentence.ts';

const SMALL_MAP = 60;

export class VerdictView {
  readonly #view: ReportView;
  readonly #text: LabText;

  constructor(view: ReportView, text: LabText) {
    this.#view = view;
    this.#text = text;
  }

  /** The first failure shows as soon as it is found, while the rest are tried. */
  progress({ done, total, found }: Progress): void {
    const bar = element('progress', total > 0 ? { max: total, value: done } : {});
    bar.ariaLabel = controls.check;
    const scope = controls.checking(done, total);
    if (found) this.#view.report({ ...trialReport(found, this.#text), scope, place: undefined }, [bar]);
    else this.#view.fill([element('p', { className: 'quiet' }, scope), bar]);
    this.#view.markBusy();
  }

  /** Returns the cells of its map. */
  verdict(verdict: Verdict, replay: (trial: Trial) => void, chosen = verdict.telling): HTMLElement[] {
    const choose = (index: number): void => {
      const trial = verdict.map[index];
      if (trial) this.verdict(verdict, replay, trial)[index]?.focus();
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
    const report = verdictReport(verdict, this.#text, chosen);
    // A small map leads, as a picture of the verdict. A large one would push the explanation out of sight.
    if (cells.length > SMALL_MAP) this.#view.report(report, [], [...actions, map]);
    else this.#view.report(report, cells.length > 0 ? [map] : [], actions);
    return cells;
  }
}
