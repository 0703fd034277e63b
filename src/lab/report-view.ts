import { element, part, render } from './dom.ts';
import type { Report } from './telling/verdicts.ts';
import { controls } from './words/controls.ts';

/** The pane under the editor: what is wrong with the code, or the verdict. */
export class ReportView {
  readonly #pane: HTMLElement;
  readonly #onReport: (report: Report | undefined) => void;

  constructor(root: Element, onReport: (report: Report | undefined) => void) {
    this.#pane = part(root, 'verdict');
    this.#onReport = onReport;
  }

  note(text: string = controls.howToCheck): void {
    this.fill([element('p', { className: 'quiet' }, text)]);
    this.#onReport(undefined);
  }

  /** `before` and `after` go round its details. */
  report(report: Report, before: Element[] = [], after: Element[] = []): void {
    const { tone, title, scope, details } = report;
    this.fill([
      element('p', { className: `title ${tone}` }, ...render(title)),
      ...(scope ? [element('p', { className: 'quiet' }, scope)] : []),
      ...before,
      ...details.map((sentence) => element('p', {}, ...render(sentence))),
      ...after,
    ]);
    this.#onReport(report);
  }

  fill(children: Element[]): void {
    this.#pane.ariaBusy = null;
    this.#pane.replaceChildren(...children);
    this.#pane.parentElement?.scrollTo(0, 0);
  }

  /** Until it is next filled. */
  markBusy(): void {
    this.#pane.ariaBusy = 'true';
  }
}
