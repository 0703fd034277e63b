export const MOST_LINES = 200;
/** In pixels. No line is shorter, and a reader this near the end is following it. */
const LINE = 24;
const AT_END = 30;
/** The playhead is at rest once it has not moved for this long. */
const REST = 250;

/**
 * Keeps a scrolling list at its end, unless the reader has gone back. Its full length is too much to lay out for a
 * frame, so while the playhead moves and the end is in view, it has only the lines that fill it.
 */
export class Scrollback {
  readonly #panel: HTMLElement;
  #fill: (most: number) => void = () => {};
  #whole = true;
  #resting: ReturnType<typeof setTimeout> | undefined;

  constructor(panel: HTMLElement) {
    this.#panel = panel;
    panel.addEventListener('scroll', () => this.#below >= AT_END && this.#complete());
  }

  /** `fill` draws the last so many lines. */
  show(fill: (most: number) => void, { afresh, playing }: { afresh: boolean; playing: boolean }): void {
    const panel = this.#panel;
    const following = afresh || this.#below < AT_END;
    this.#fill = fill;
    this.#whole = !following;
    fill(following ? Math.ceil(panel.clientHeight / LINE) + 3 : MOST_LINES);
    if (following) panel.scrollTop = panel.scrollHeight;
    clearTimeout(this.#resting);
    if (!playing) this.#resting = setTimeout(() => this.#complete(), REST);
  }

  get #below(): number {
    const { scrollHeight, scrollTop, clientHeight } = this.#panel;
    return scrollHeight - scrollTop - clientHeight;
  }

  #complete(): void {
    if (this.#whole) return;
    this.#whole = true;
    const [panel, below] = [this.#panel, this.#below];
    this.#fill(MOST_LINES);
    panel.scrollTop = panel.scrollHeight - panel.clientHeight - below;
  }
}
