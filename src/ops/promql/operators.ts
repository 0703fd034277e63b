// PromQL's binary operators, on values that have been evaluated.
import type { Labels, Point } from '../metrics/families.ts';
import { RuleError, signatureOf } from './series.ts';

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  Add: (a, b) => a + b,
  Sub: (a, b) => a - b,
  Mul: (a, b) => a * b,
  Div: (a, b) => a / b,
  Mod: (a, b) => a % b,
  Pow: (a, b) => a ** b,
};

const COMPARISONS: Record<string, (a: number, b: number) => boolean> = {
  Eql: (a, b) => a === b,
  Neq: (a, b) => a !== b,
  Gtr: (a, b) => a > b,
  Gte: (a, b) => a >= b,
  Lss: (a, b) => a < b,
  Lte: (a, b) => a <= b,
};

export function kindOf(name: string): 'arithmetic' | 'comparison' | 'set' | undefined {
  if (name in ARITHMETIC) return 'arithmetic';
  if (name in COMPARISONS) return 'comparison';
  return ['And', 'Or', 'Unless'].includes(name) ? 'set' : undefined;
}

/** `by (…)` and `on (…)` keep the labels named. `without (…)` and `ignoring (…)` keep the rest, less the metric's name. */
export interface Grouping {
  keep: boolean;
  names: string[];
}

export const EVERY_LABEL: Grouping = { keep: false, names: [] };

export const grouped = (labels: Labels, { keep, names }: Grouping): Labels =>
  Object.fromEntries(
    Object.entries(labels).filter(([name]) =>
      keep ? names.includes(name) : name !== '__name__' && !names.includes(name),
    ),
  );

interface Operator {
  name: string;
  /** A comparison gives 0 or 1, where it would otherwise drop what fails it. */
  bool: boolean;
  matching: Grouping;
}

export function operate(
  { name, bool, matching }: Operator,
  left: number | Point[],
  right: number | Point[],
): number | Point[] {
  const compute = (a: number, b: number): number => Number((ARITHMETIC[name] ?? COMPARISONS[name])?.(a, b));
  const filters = name in COMPARISONS && !bool;
  const combine = (point: Point, a: number, b: number): Point[] =>
    filters ? (compute(a, b) ? [point] : []) : [{ labels: grouped(point.labels, EVERY_LABEL), value: compute(a, b) }];
  if (typeof left === 'number')
    return typeof right === 'number'
      ? compute(left, right)
      : right.flatMap((point) => combine(point, left, point.value));
  if (typeof right === 'number') return left.flatMap((point) => combine(point, point.value, right));

  const keyOf = ({ labels }: Point): string => signatureOf(grouped(labels, matching));
  const [lefts, rights] = [Map.groupBy(left, keyOf), Map.groupBy(right, keyOf)];
  if (name === 'Or') return [...left, ...right.filter((point) => !lefts.has(keyOf(point)))];
  if (kindOf(name) === 'set') return left.filter((point) => rights.has(keyOf(point)) === (name === 'And'));
  return left.flatMap((point) => {
    const [other, ...more] = rights.get(keyOf(point)) ?? [];
    if (!other) return [];
    if (more.length > 0 || lefts.get(keyOf(point))?.length !== 1)
      throw new RuleError('many-to-many matching not allowed: matching labels must be unique on one side');
    const { __name__ } = point.labels;
    const labels = { ...(__name__ && !matching.keep && { __name__ }), ...grouped(point.labels, matching) };
    return combine({ labels, value: point.value }, point.value, other.value);
  });
}
