import type { Status } from '../../drills/protocol.ts';
import { StuckError } from '../../sandbox/sandbox.ts';
import { button, element, part, render } from '../dom.ts';
import { errorReport, type Report, stoppedReport } from '../telling/verdicts.ts';
import { drill as words } from '../words/drill.ts';
import type { Work } from './work.ts';

type WayOut = [label: string, take: () => void];

/** Says why the incident cannot go on, and offers the ways out. */
export class Trouble {
  readonly #box: HTMLElement;
  readonly #work: Work;
  readonly #takeBack: () => void;
  #limit: string | undefined;

  constructor(root: Element, work: Work, takeBack: () => void) {
    this.#box = part(root, 'trouble');
    this.#work = work;
    this.#takeBack = takeBack;
  }

  failed(error: unknown, retry: () => void): void {
    const again: WayOut = [words.tryAgain, retry];
    if (error instanceof StuckError) this.#show(words.stuck, this.#hasActed ? [again, this.#back] : [again]);
    else this.#show(errorReport(error), [again]);
  }

  update(stopped: Status['stopped']): void {
    if (stopped?.limit === this.#limit) return;
    this.#limit = stopped?.limit;
    if (!stopped) this.#box.replaceChildren();
    else this.#show(stopped.limit === 'time' ? words.tooLate : stoppedReport(stopped), [this.#back]);
  }

  get #hasActed(): boolean {
    return this.#work.file.interventions.length > 0;
  }

  get #back(): WayOut {
    return [this.#hasActed ? words.takeBack : words.rewind, this.#takeBack];
  }

  #show({ title, details }: Pick<Report, 'title' | 'details'>, ways: WayOut[]): void {
    const buttons = ways.map(([label, take]) =>
      button(label, () => {
        this.#box.replaceChildren();
        this.#limit = undefined;
        take();
      }),
    );
    const why = details.flatMap((sentence) => [' ', ...render(sentence)]);
    this.#box.replaceChildren(element('p', {}, element('strong', {}, ...render(title), '.'), ...why), ...buttons);
    this.#box.scrollIntoView({ block: 'nearest' });
  }
}
