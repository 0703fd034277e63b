import { type Connection, connect, type End } from '../../playground/connect.ts';
import type { Sketch } from '../../playground/sketch.ts';
import { part } from '../dom.ts';
import { playground as words } from '../words/playground.ts';
import { endOf, marksIn } from './marks.ts';

/** A line being drawn from one thing, by dragging or by picking. The things that it may end at stand out. */
export class Connector {
  readonly #root: HTMLElement;
  readonly #stage: HTMLElement;
  readonly #line: SVGLineElement;
  readonly #hint: HTMLElement;
  readonly #usualHint: string;
  #offers = new Map<Element, Connection>();

  constructor(root: HTMLElement) {
    this.#root = root;
    this.#stage = part(root, 'stage');
    this.#line = part(root, 'thread');
    this.#hint = this.#stage.querySelector('.footnote p') as HTMLElement;
    this.#usualHint = this.#hint.textContent;
    this.#hint.ariaLive = 'polite';
  }

  get active(): boolean {
    return this.#root.classList.contains('connecting');
  }

  /** Gives the marks that it may end at. */
  begin(sketch: Sketch, from: End): Element[] {
    this.#offers = new Map(
      marksIn(this.#stage).flatMap((mark) => {
        const to = endOf(sketch, mark);
        const connection = to && connect(sketch, from, to);
        return connection ? [[mark, connection] as const] : [];
      }),
    );
    const { item, section } = from;
    const kind = section === 'actors' ? item.kind : section;
    this.#hint.textContent =
      this.#offers.size > 0 || kind === 'program' ? words.connectHints[kind] : words.nothingToConnect;
    this.#root.classList.add('connecting');
    for (const mark of this.#offers.keys()) mark.classList.add('offered');
    return [...this.#offers.keys()];
  }

  stretch(from: Element, x: number, y: number): void {
    const [area, start] = [
      this.#stage.getBoundingClientRect(),
      (from.querySelector('.shape') ?? from).getBoundingClientRect(),
    ];
    const ends = {
      x1: start.left + start.width / 2 - area.left,
      y1: start.top + start.height / 2 - area.top,
      x2: x - area.left,
      y2: y - area.top,
    };
    for (const [name, value] of Object.entries(ends)) this.#line.setAttribute(name, String(value));
    this.#line.classList.add('drawn');
  }

  /** Gives what ending at this mark makes, if anything. */
  end(mark?: Element | null): Connection | undefined {
    const connection = mark ? this.#offers.get(mark) : undefined;
    for (const offered of this.#offers.keys()) offered.classList.remove('offered');
    this.#offers.clear();
    this.#root.classList.remove('connecting');
    this.#line.classList.remove('drawn');
    if (this.#hint.textContent !== this.#usualHint) this.#hint.textContent = this.#usualHint;
    return connection;
  }
}
