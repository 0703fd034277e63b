// To move a mark inside an SVG, a browser lays out and paints it all again. An SVG of its own it moves for next to nothing.
import { range } from 'd3-array';
import { type Motion, transformOf } from './motion.ts';
import { setOn } from './set.ts';

const KEYFRAMES = 20;
/** In real milliseconds. The playhead falls behind the browser's clock when a frame is very late. */
const MOST_DRIFT = 50;

interface StandIn {
  box: Element;
  /** It serves for as long as this stays the same. */
  course: string;
  /** When the stage's clock would have read 0, on the browser's. */
  epoch: number;
}

/** While a run plays, a copy of each moving mark travels over the diagram, animated by the browser from its motion. */
export class StandIns {
  /** Goes after the diagram. Its inside can change without the page being laid out again. */
  readonly anchor = Object.assign(document.createElement('div'), { className: 'stand-ins' });
  readonly #layer = this.anchor.appendChild(document.createElement('div'));
  #sent = new Map<Element, StandIn>();
  #unclaimed = new Map<Element, StandIn>();
  #clock = { time: 0, speed: 0 };

  /** Of those that were travelling, only the ones that `draw` sends again are kept. */
  during(time: number, speed: number, draw: () => void): void {
    this.#clock = { time, speed };
    [this.#unclaimed, this.#sent] = [this.#sent, new Map()];
    draw();
    for (const { box } of this.#unclaimed.values()) box.remove();
  }

  /** Takes on a diagram's units and place. This has the page laid out. */
  alignWith(svg: SVGSVGElement): void {
    const [{ a = 1, e = 0, f = 0 }, { x, y }] = [svg.getScreenCTM() ?? {}, this.anchor.getBoundingClientRect()];
    this.#layer.style.transform = `translate(${e - x}px,${f - y}px) scale(${a})`;
  }

  /** Returns whether a stand-in is travelling for the mark. One that has the focus must keep it, and so gets none. */
  send(mark: Element, motion: Motion): boolean {
    if (mark === document.activeElement) return false;
    const { time, speed } = this.#clock;
    const epoch = Number(document.timeline.currentTime) - time / speed;
    const course = [speed, motion.until, motion.poseAt(motion.until).at, mark.classList].join();
    const old = this.#unclaimed.get(mark);
    const serves = old?.course === course && Math.abs(old.epoch - epoch) < MOST_DRIFT;
    if (serves) this.#unclaimed.delete(mark);
    this.#sent.set(mark, serves ? old : { box: this.#launch(mark, motion), course, epoch });
    return true;
  }

  #launch(mark: Element, { poseAt, until }: Motion): Element {
    const { time, speed } = this.#clock;
    // On a dense screen, Chromium would not hand an SVG's own animation to its compositor.
    const box = this.#layer.appendChild(document.createElement('div'));
    const svg = box.appendChild(document.createElementNS(mark.namespaceURI, 'svg'));
    const copy = svg.appendChild(mark.cloneNode(true) as Element);
    // The keyboard must not reach it, or the focus would be lost with it.
    setOn(copy, { transform: undefined, opacity: undefined, visibility: undefined, tabindex: undefined });
    const fades = 'opacity' in poseAt(until);
    const keyframes = range(KEYFRAMES + 1)
      .map((nth) => poseAt(time + ((until - time) * nth) / KEYFRAMES))
      .map((pose) => ({ transform: transformOf(pose, 'px'), ...(fades && { opacity: pose.opacity ?? 1 }) }));
    const animation = box.animate(keyframes, { duration: (until - time) / speed, fill: 'both' });
    animation.startTime = document.timeline.currentTime;
    return box;
  }
}
