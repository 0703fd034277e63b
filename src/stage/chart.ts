import { bisector, max, range, ticks } from 'd3-array';
import { type Selection, select } from 'd3-selection';
import type { Sample } from '../grading/series.ts';
import type { Plot } from '../sandbox/playback.ts';
import { polyline } from './curve.ts';
import type { Size } from './measures.ts';
import { set } from './set.ts';

export interface ChartWords {
  value(value: number, unit: Plot['unit']): string;
  time(ms: number): string;
}

/** The times at the two ends of a chart. */
export interface Span {
  from: number;
  to: number;
  /** Times to mark with an upright line, whose class is its `kind`. */
  moments?: { at: number; kind: string }[];
}

interface Scales {
  x(at: number): number;
  y(value: number): number;
  /** The path of a line across the chart at a time. */
  upright(at: number): string;
}

/** How many `series-` classes there are. */
export const COLOURS = 6;
const MARGIN = { top: 8, right: 14, bottom: 20, left: 46 };
const TICK_SPACING = { x: 80, y: 36 };
const MINUTE = 60_000;
const CLOCK_STEPS = [1 / 6, 1 / 4, 1 / 2, 1, 2, 5, 10, 15, 30, 60].map((minutes) => minutes * MINUTE);

const samplesBy = bisector(([x]: Sample) => x).right;

/** A line's value at a time, or at a sweep's current setting. */
export const valueAt = (samples: Sample[], x: number): number | undefined => samples[samplesBy(samples, x) - 1]?.[1];

/** Draws one plot at its element's size. A line over time grows with the playhead; a sweep is whole, and marks the setting. */
export class Chart {
  readonly #svg: Selection<SVGSVGElement, unknown, null, undefined>;
  readonly #words: ChartWords;
  /** They stay while only the playhead moves. */
  #axes: (Scales & { setting: unknown[] }) | undefined;

  constructor(svg: SVGSVGElement, words: ChartWords) {
    this.#svg = select(svg);
    this.#words = words;
    for (const name of ['levels', 'marks', 'moments', 'lines', 'dots']) this.#svg.append('g').attr('class', name);
    this.#svg.append('path').attr('class', 'reference');
    this.#svg.append('path').attr('class', 'cursor');
  }

  draw(plot: Plot, now: number, span: Span, size: Size): void {
    const setting = [plot, span.from, span.to, size.width, size.height];
    if (!this.#axes || setting.some((each, nth) => each !== this.#axes?.setting[nth]))
      this.#axes = { setting, ...this.#drawAxes(plot, span, size) };
    const { x, y, upright } = this.#axes;
    const { lines, sweep } = plot;

    const shown = lines.map(({ samples }, series) => ({
      samples: sweep ? samples : samples.slice(0, samplesBy(samples, now)),
      colour: `series-${series % COLOURS}`,
    }));
    const dots = shown.flatMap(({ samples, colour }) =>
      (sweep ? samples : samples.slice(-1)).map(([at, value]) => ({ class: colour, r: 3, cx: x(at), cy: y(value) })),
    );
    set(this.#join('.lines', 'path', shown), ({ samples, colour }) => ({
      class: colour,
      d: polyline(samples.map(([at, value]) => [x(at), y(value)])),
    }));
    set(this.#join('.dots', 'circle', dots), (dot) => dot);
    set(this.#join('.moments', 'path', span.moments ?? []), ({ at, kind }) => ({ class: kind, d: upright(at) }));
    set(this.#svg.select('.cursor'), () => ({ d: upright(now) }));
  }

  #drawAxes(plot: Plot, { from, to }: Span, { width, height }: Size): Scales {
    const { lines, unit, reference, sweep } = plot;
    const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
    const peak = Math.max(max(lines, ({ samples }) => max(samples, ([, value]) => value)) ?? 0, reference ?? 0);
    const highest = unit === 'perSecond' ? peak || 1 : Math.max(peak, 1);
    const y = (value: number): number => bottom - ((bottom - top) * value) / (highest * 1.05);

    // A sweep's values often double, so they stand at even distances.
    const stops = sweep ? (lines[0]?.samples.map(([value]) => value) ?? []) : [];
    const fraction = (at: number): number =>
      sweep ? stops.indexOf(at) / Math.max(1, stops.length - 1) : (at - from) / (to - from || 1);
    const x = (at: number): number => left + (right - left) * fraction(at);

    const levels = ticks(0, highest, (bottom - top) / TICK_SPACING.y).filter(
      (level) => unit !== 'count' || Number.isInteger(level),
    );
    const rows = this.#svg
      .select('.levels')
      .selectChildren('g')
      .data(levels)
      .join((enter) => {
        const row = enter.append('g');
        row.append('path');
        row.append('text').attr('x', left - 6);
        return row;
      });
    set(rows, (level) => ({ transform: `translate(0,${y(level)})` }));
    set(rows.select('path'), () => ({ d: `M${left},0H${right}` }));
    set(rows.select('text'), (level) => ({ text: this.#words.value(level, unit) }));
    set(this.#join('.marks', 'text', sweep ? stops : timeTicks(from, to, (right - left) / TICK_SPACING.x)), (at) => ({
      x: x(at),
      y: height - 8,
      text: sweep ? String(at) : this.#words.time(at),
    }));
    set(this.#svg.select('.reference'), () => ({
      d: reference === undefined ? undefined : `M${left},${y(reference)}H${right}`,
    }));
    return { x, y, upright: (at) => `M${x(at)},${top}V${bottom}` };
  }

  #join<Datum>(group: string, tag: string, data: Datum[]) {
    return this.#svg.select(group).selectChildren(tag).data(data).join(tag);
  }
}

/** From a minute up, round times are not round numbers of milliseconds. */
function timeTicks(from: number, to: number, most: number): number[] {
  const step = to - from >= MINUTE && CLOCK_STEPS.find((each) => (to - from) / each <= most);
  return step ? range(Math.ceil(from / step) * step, to + 1, step) : ticks(from, to, most);
}
