import type { Exchange } from '../../sandbox/shell-protocol.ts';
import type { Intervention } from '../../sim/intervention.ts';
import { element, part } from '../dom.ts';
import type { Show } from '../show.ts';
import { withAsides } from '../words/asides.ts';
import { noticeText, terminal } from '../words/terminal.ts';
import { withOffers } from './offers.ts';

const MOST_ENTRIES = 300;
const LONGEST_ECHO = 2_000;

/** Where a line stands in the run: the stage time at which it was typed, and the last change made by its end. */
export interface Standing {
  pin: number;
  basis: Intervention | undefined;
}

export interface Entry {
  node: HTMLElement;
  standing?: Standing | undefined;
}

/** What has been typed and printed. Lines that the stage has been wound back past, or that were undone, say so. */
export class Screen {
  readonly #log: HTMLElement;
  readonly #scroller: HTMLElement;
  readonly #live: boolean;
  #entries: Entry[] = [];

  constructor(root: Element, live: boolean) {
    this.#live = live;
    this.#log = part(root, 'log');
    this.#scroller = part(root, 'screen');
  }

  /** Puts other entries on the screen, and returns those that were there. */
  swap(entries: Entry[] = []): Entry[] {
    const old = this.#entries;
    this.#entries = entries;
    this.#log.replaceChildren(...entries.map(({ node }) => node));
    this.scrollToEnd();
    return old;
  }

  print(
    { prompt, line, output = '', notice, clear }: Pick<Exchange, 'prompt' | 'line'> & Partial<Exchange>,
    standing?: Standing,
  ): void {
    if (clear) this.swap();
    const comment = /^\s*(#|rem\b)/i.test(line);
    const typed = element(
      'div',
      { className: comment ? 'typed comment' : 'typed' },
      element('span', { className: 'prompt' }, prompt),
      ` ${line}`,
    );
    const shown = withAsides(output).replace(/\r?\n$/, '');
    const parts = [
      ...(clear ? [] : [typed]),
      ...(output ? [element('pre', /[─│]/.test(output) ? { className: 'ruled', tabIndex: 0 } : {}, shown)] : []),
      ...(notice ? [element('p', { className: 'notice' }, ...withOffers(noticeText(notice, this.#live)))] : []),
    ];
    this.#add(element('div', { className: 'entry' }, ...parts), standing);
  }

  /** Shows a line while it runs. It stays if the line comes to nothing. */
  echo(prompt: string, line: string): HTMLElement {
    this.print({ prompt, line: line.slice(0, LONGEST_ECHO) });
    // It is read out with its output, and need not be twice.
    return Object.assign(this.#log.lastElementChild as HTMLElement, { ariaHidden: 'true' });
  }

  drop(echo: HTMLElement): void {
    this.#entries = this.#entries.filter(({ node }) => node !== echo);
    echo.remove();
  }

  note(text: string): void {
    this.#add(element('p', { className: 'notice' }, text));
  }

  update({ history }: Show, time: number): void {
    const kept = new Set(history.map(({ intervention }) => intervention));
    for (const { node, standing } of this.#entries) {
      if (!standing) continue;
      const state =
        standing.basis && !kept.has(standing.basis) ? terminal.undone : standing.pin > time ? terminal.ahead : '';
      if ((node.dataset.state ?? '') !== state) node.dataset.state = state;
    }
  }

  page(direction: number): void {
    this.#scroller.scrollBy(0, direction * this.#scroller.clientHeight * 0.9);
  }

  scrollToEnd(): void {
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }

  #add(node: HTMLElement, standing?: Standing): void {
    if (this.#entries.push({ node, standing }) > MOST_ENTRIES) this.#entries.shift()?.node.remove();
    this.#log.append(node);
    this.scrollToEnd();
  }
}
