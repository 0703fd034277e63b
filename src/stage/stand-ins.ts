// To move a mark inside an SVG, a browser lays out and paints it all again. An SVG of its own it moves for next to nothing.
import { range } from 'd3-array';
import { type Motion, transformOf } from './motion.ts';
import { setOn } from './set.ts';

const KEYFRAMES = 20;
/** In real milliseconds. The playhead falls behind the browser's clock when a frame is very late. */
const MOST_DRIFT = 50;

interface StandIn {
  box: Element;
  /** All that it was made from, but the time. */
  course: string;
  /** When the stage's clock would have read 0, on the browser's. */
  epoch: number;
}

/** While a run plays, a copy of each moving mark travels over the diagram, animated by the browser from its motion. */
export class StandIns {
  readonly #svg: SVGSVGElement;
  /** Its inside can change without the page being laid out again. */
  readonly #anchor = Object.assign(document.createElement('div'), { className: 'stand-ins' });
  readonly #layer = this.#anchor.appendChild(document.createElement('div'));
  #sent = new Map<Element, StandIn>();
  #unclaimed = new Map<Element, StandIn>();
  #clock = { time: 0, speed: 0 };

  constructor(svg: SVGSVGElement) {
    this.#svg = svg;
    svg.after(this.#anchor);
    new ResizeObserver(() => this.#align()).observe(svg.parentElement as Element);
  }

  /** Call before each drawing. With a speed of 0, it takes them all away. */
  begin(time: number, speed: number): void {
    if (speed && !this.#clock.speed) this.#align();
    this.#clock = { time, speed };
    [this.#unclaimed, this.#sent] = [this.#sent, new Map()];
  }

  /** Returns whether a stand-in is travelling for the mark. One that has the focus must show it, and so gets none. */
  send(mark: Element, motion: Motion): boolean {
    const { time, speed } = this.#clock;
    if (!speed || mark === document.activeElement) return false;
    const { poseAt, until } = motion;
    const now = Number(document.timeline.currentTime);
    const epoch = now - time / speed;
    const course = [speed, until, poseAt(until).at, mark.classList].join();
    const old = this.#unclaimed.get(mark);
    if (old?.course === course && Math.abs(old.epoch - epoch) < MOST_DRIFT) {
      this.#unclaimed.delete(mark);
      this.#sent.set(mark, old);
      return true;
    }
    const box = this.#layer.appendChild(document.createElementNS(mark.namespaceURI, 'svg'));
    const copy = box.appendChild(mark.cloneNode(true) as Element);
    setOn(copy, { transform: undefined, opacity: undefined, visibility: undefined });
    const fades = 'opacity' in poseAt(until);
    const keyframes = range(KEYFRAMES + 1)
      .map((nth) => poseAt(time + ((until - time) * nth) / KEYFRAMES))
      .map((pose) => ({ transform: transformOf(pose, 'px'), ...(fades && { opacity: pose.opacity ?? 1 }) }));
    box.animate(keyframes, { duration: (until - time) / speed, fill: 'both' }).startTime = now;
    this.#sent.set(mark, { box, course, epoch });
    return true;
  }

  /** Call after each drawing. */
  end(): void {
    for (const { box } of this.#unclaimed.values()) box.remove();
  }

  /** Gives the layer the diagram's units. */
  #align(): void {
    const [{ a = 1, e = 0, f = 0 }, { x, y }] = [this.#svg.getScreenCTM() ?? {}, this.#anchor.getBoundingClientRect()];
    this.#layer.style.transform = `translate(${e - x}px,${f - y}px) scale(${a})`;
  }
}
