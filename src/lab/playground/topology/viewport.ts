import { pointer, select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import type { Place } from '../../../playground/atlas.ts';
import { element } from '../../dom.ts';
import { map as words } from '../../words/topology.ts';
import { type Picture, paint } from './paint.ts';

const MARGIN = 16;
const FITTED_AT_MOST = 1.15;
const STEP = { zoom: 1.6, pan: 80 };
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** A canvas that pans and zooms by mouse, touch and keyboard, and paints at most once a frame. */
export class Viewport {
  readonly canvas = element('canvas', { tabIndex: 0, role: 'img', ariaLabel: words.canvas });
  readonly #selection = select(this.canvas);
  readonly #zoom = zoom<HTMLCanvasElement, unknown>().on('zoom', () => this.#repaint());
  #picture: Picture | undefined;
  #frame = 0;

  constructor(onPick: (place: Place) => void) {
    const { canvas } = this;
    this.#selection.call(this.#zoom);
    canvas.onclick = (event) => {
      const place = this.#placeUnder(event);
      if (place) onPick(place);
    };
    canvas.onmousemove = (event) => {
      const place = this.#placeUnder(event);
      canvas.title = place?.name ?? '';
      canvas.style.cursor = place ? 'pointer' : '';
    };
    canvas.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const direction = DIRECTIONS[event.key];
      const pan = STEP.pan / zoomTransform(canvas).k;
      if (direction) this.#selection.call(this.#zoom.translateBy, direction[0] * pan, direction[1] * pan);
      else if (['+', '=', '-'].includes(event.key)) this.zoomBy(event.key === '-' ? -1 : 1);
      else return;
      event.preventDefault();
    };
    new ResizeObserver(() => this.fit()).observe(canvas);
    new MutationObserver(() => this.#repaint()).observe(document.documentElement, { attributeFilter: ['data-theme'] });
  }

  get aspect(): number {
    return this.canvas.clientWidth / this.canvas.clientHeight || 2;
  }

  show(picture: Picture): void {
    this.#picture = picture;
    this.fit();
  }

  zoomBy(steps: number): void {
    this.#selection.call(this.#zoom.scaleBy, STEP.zoom ** steps);
  }

  fit(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (!this.#picture || clientWidth === 0) return;
    const { width, height } = this.#picture.drawing;
    const k = Math.min(FITTED_AT_MOST, (clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
    const centred = zoomIdentity.translate((clientWidth - k * width) / 2, (clientHeight - k * height) / 2).scale(k);
    this.#selection.call(this.#zoom.scaleExtent([k / 2, 3]).transform, centred);
  }

  #placeUnder(event: MouseEvent): Place | undefined {
    const [left, top] = zoomTransform(this.canvas).invert(pointer(event));
    const { marks = [], blocks = [] } = this.#picture?.drawing ?? {};
    return [...marks, ...blocks].find(
      ({ x, y, width, height }) => left >= x && left <= x + width && top >= y && top <= y + height,
    )?.place;
  }

  #repaint(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      const { canvas } = this;
      const { clientWidth, clientHeight } = canvas;
      const { x, y, k } = zoomTransform(canvas);
      const ratio = devicePixelRatio;
      // Giving it a size also clears it.
      Object.assign(canvas, { width: clientWidth * ratio, height: clientHeight * ratio });
      const context = canvas.getContext('2d') as CanvasRenderingContext2D;
      context.setTransform(k * ratio, 0, 0, k * ratio, x * ratio, y * ratio);
      const view = { x: -x / k, y: -y / k, width: clientWidth / k, height: clientHeight / k };
      if (this.#picture) paint(context, this.#picture, view, k);
    });
  }
}
