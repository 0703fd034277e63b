import { bisectLeft, cumsum, pairs, range } from 'd3-array';
import type { Direction } from './measures.ts';

export type Point = [x: number, y: number];

const SAMPLES = 12;
const FRACTIONS = range(SAMPLES + 1).map((i) => i / SAMPLES);
const CORNER = 10;

const written = (numbers: number[]): string => numbers.map((each) => Math.round(each * 10) / 10).join();

export const polyline = (points: Point[]): string => points.map((at, i) => (i > 0 ? 'L' : 'M') + written(at)).join('');

/** A line that is drawn as a path, and walked at an even speed with no help from the DOM. */
export class Curve {
  readonly path: string;
  readonly samples: Point[];
  readonly #distances: Float64Array;

  constructor(samples: Point[], path: string = polyline(samples)) {
    this.path = path;
    this.samples = samples;
    this.#distances = cumsum([0, ...pairs(samples, distance)]);
  }

  /** Smooth steps through some points. */
  static stepping(points: Point[], direction: Direction): Curve {
    const across = direction === 'across';
    const steps = pairs(points, ([x0, y0], [x1, y1]) => {
      const [x, y] = between([x0, y0], [x1, y1], 0.5);
      return `C${written(across ? [x, y0, x, y1, x1, y1] : [x0, y, x1, y, x1, y1])}`;
    });
    // Along those same cubics.
    const samples = pairs(points).flatMap(([[x0, y0], [x1, y1]]) =>
      FRACTIONS.map((t): Point => {
        const along = 1.5 * t * (1 - t) + t ** 3;
        const aside = t * t * (3 - 2 * t);
        return [x0 + (x1 - x0) * (across ? along : aside), y0 + (y1 - y0) * (across ? aside : along)];
      }),
    );
    return new Curve(samples, `M${written(points[0] as Point)}${steps.join('')}`);
  }

  /** Straight legs between some points, with the corners rounded. */
  static turning(points: Point[]): Curve {
    const samples = points.flatMap((corner, i) => {
      const [before, after] = [points[i - 1], points[i + 1]];
      if (!before || !after) return [corner];
      const near = (other: Point): Point => between(corner, other, Math.min(0.5, CORNER / distance(corner, other)));
      return FRACTIONS.map((t) => between(between(near(before), corner, t), between(corner, near(after), t), t));
    });
    return new Curve(samples);
  }

  /** Half an ellipse, from a point to another straight above or below it, that reaches `depth` to the left. */
  static arc([x, y0]: Point, y1: number, depth: number): Curve {
    const samples = FRACTIONS.map((t): Point => {
      return [x - depth * Math.sin(t * Math.PI), y0 + ((y1 - y0) * (1 - Math.cos(t * Math.PI))) / 2];
    });
    return new Curve(samples, `M${x},${y0}A${depth},${Math.abs(y1 - y0) / 2} 0 0 ${y1 > y0 ? 0 : 1} ${x},${y1}`);
  }

  /** The point a fraction of the way along. */
  at(fraction: number): Point {
    const distances = this.#distances;
    const goal = fraction * (distances.at(-1) as number);
    const next = Math.max(1, bisectLeft(distances, goal, 0, distances.length - 1));
    const [before, after] = [distances[next - 1] as number, distances[next] as number];
    return between(
      this.samples[next - 1] as Point,
      this.samples[next] as Point,
      (goal - before) / (after - before) || 0,
    );
  }
}

export const between = ([x0, y0]: Point, [x1, y1]: Point, t: number): Point => [x0 + (x1 - x0) * t, y0 + (y1 - y0) * t];

const distance = ([x0, y0]: Point, [x1, y1]: Point): number => Math.hypot(x1 - x0, y1 - y0);
