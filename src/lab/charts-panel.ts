import { Chart, valueAt } from '../stage/chart.ts';
import { part, write } from './dom.ts';
import type { Show } from './show.ts';
import { chartWords } from './words/charts.ts';

/** Keeps a lab's charts, and the figures in their legends, at the playhead. */
export class ChartsPanel {
  readonly #figures = new Map<
    string,
    { figure: HTMLElement; svg: SVGSVGElement; chart: Chart; size?: DOMRectReadOnly; drawn?: unknown[] }
  >();
  #state: { show: Show; now: number } | undefined;

  constructor(root: Element) {
    for (const figure of root.querySelectorAll<HTMLElement>('[data-chart]')) {
      const svg = figure.querySelector('svg') as SVGSVGElement;
      const entry = { figure, svg, chart: new Chart(svg, chartWords) };
      this.#figures.set(figure.dataset.chart as string, entry);
      new ResizeObserver(([resized]) => {
        Object.assign(entry, { size: resized?.contentRect });
        this.#draw();
      }).observe(svg.parentElement as HTMLElement);
    }
  }

  update(show: Show, now: number): void {
    this.#state = { show, now };
    this.#draw();
  }

  #draw(): void {
    if (!this.#state) return;
    const { show, now } = this.#state;
    for (const plot of show.plots) {
      const entry = this.#figures.get(plot.name);
      if (!entry?.size?.width) continue;
      const { figure, chart, size } = entry;
      const at = plot.sweep ? Number(show.settings[plot.sweep]) : now;
      const to = show.trace.events.at(-1)?.t ?? 0;
      // A chart costs more to lay out than the stage does, so it waits until the playhead has moved a pixel.
      const wanted = [plot, size, plot.sweep ? at : Math.floor((size.width * at) / (to || 1))];
      if (wanted.some((each, nth) => each !== entry.drawn?.[nth])) chart.draw(plot, at, { from: 0, to }, size);
      entry.drawn = wanted;
      for (const { name, samples } of plot.lines) {
        const value = plot.sweep ? samples.find(([setting]) => setting === at)?.[1] : valueAt(samples, at);
        const text = value === undefined ? '–' : chartWords.value(value, plot.unit);
        write(part(figure, `value-${name}`), text);
      }
    }
  }
}
