export const MOST_LINES = 200;
/** In pixels. No line is shorter, and a reader this near the end is following it. */
const LINE = 24;
const AT_END = 30;
/** The playhead is at rest once it has not moved for this long. */
const REST = 250;

/**
 * A scrolling list, which CSS keeps at its end. Its full length is too much to lay out for a frame, so while the
 * playhead moves, it has only the lines that fill it. For a reader who has gone back, it is whole and holds still.
 */
export class Scrollback {
  readonly #panel: HTMLElement;
  #fill: (most: number) => void = () => {};
  #fitting = MOST_LINES;
  #following = true;
  #resting: ReturnType<typeof setTimeout> | undefined;

  constructor(panel: HTMLElement) {
    this.#panel = panel;
    new ResizeObserver(() => {
      this.#fitting = Math.ceil(panel.clientHeight / LINE) + 2;
    }).observe(panel);
    panel.addEventListener('scroll', () => {
      // It is scrolled from its end, and so by a negative distance.
      const following = panel.scrollTop > -AT_END;
      if (following === this.#following) return;
      this.#following = following;
      this.#fill(MOST_LINES);
      // The browser would keep the old end in view, above the lines that have come meanwhile.
      if (following) panel.scrollTop = 0;
    });
  }

  /** `fill` draws the last so many lines. */
  show(fill: (most: number) => void, { afresh, playing }: { afresh: boolean; playing: boolean }): void {
    this.#fill = fill;
    if (afresh) this.#panel.scrollTop = 0;
    this.#following ||= afresh;
    if (this.#following) fill(this.#fitting);
    clearTimeout(this.#resting);
    if (!playing) this.#resting = setTimeout(fill, REST, MOST_LINES);
  }
}
