// Checks an expression's types once, as Prometheus does when it loads a rule, and gives a function of time.
import { firstIndex } from '../../../broker/index.ts';
import type { Point } from '../metrics/families.ts';
import { EVERY_LABEL, type Grouping, grouped, kindOf, operate } from './operators.ts';
import { RANGE_FUNCTIONS, REDUCERS, type Window } from './range-functions.ts';
import { select } from './selectors.ts';
import { type Database, INTERVAL, notModelled, type Reading, RuleError, type Series, signatureOf } from './series.ts';
import { childOf, durationOf, type Syntax } from './syntax.ts';

interface Values {
  scalar: number;
  'instant vector': Point[];
  'range vector': (Window & Pick<Point, 'labels'>)[];
}

type Expression = { [Type in keyof Values]: { type: Type; at(t: number): Values[Type] } }[keyof Values];

const POINT_FUNCTIONS: Record<string, (value: number, parameter: number) => number> = {
  abs: Math.abs,
  ceil: Math.ceil,
  floor: Math.floor,
  clamp_min: Math.max,
  clamp_max: Math.min,
};

const parseError = (reason: string): RuleError => new RuleError(`parse error: ${reason}`);

const vector = (at: (t: number) => Point[]): Expression => ({ type: 'instant vector', at });

export function compileSyntax(syntax: Syntax, database: Database): (t: number) => Point[] {
  const expression = build(syntax, database);
  if (expression.type === 'range vector') throw new RuleError('rule result is not a vector or scalar');
  return expression.type === 'scalar' ? (t) => [{ labels: {}, value: expression.at(t) }] : expression.at;
}

function build(node: Syntax, database: Database): Expression {
  const [first, last] = [node.children[0], node.children.at(-1)] as [Syntax, Syntax];
  switch (node.type) {
    case 'NumberDurationLiteral': {
      const value = /^[\d.]+[ywdhms]/.test(node.text)
        ? durationOf(node.text) / 1000
        : Number(node.text.replace(/inf/i, 'Infinity'));
      return { type: 'scalar', at: () => value };
    }
    case 'ParenExpr':
      return build(first, database);
    case 'UnaryExpr':
      return binary({ type: 'scalar', at: () => (first.text === '-' ? -1 : 1) }, 'Mul', build(last, database), node);
    case 'BinaryExpr':
      return binary(build(first, database), node.children[1]?.type as string, build(last, database), node);
    case 'VectorSelector': {
      // A series that the latest scrape lacked is stale.
      const latest = windows(select(node, database), INTERVAL, node.offset);
      return vector((t) => latest(t).map(({ labels, readings }) => ({ labels, value: readings[0]?.[1] as number })));
    }
    case 'MatrixSelector':
      if (first.type !== 'VectorSelector') throw parseError('ranges only allowed for vector selectors');
      return { type: 'range vector', at: windows(select(first, database), durationOf(last.text), node.offset) };
    case 'AggregateExpr':
      return aggregate(first.text.toLowerCase(), node, database);
    case 'FunctionCall':
      return call(
        first.text,
        last.children.map((argument) => build(argument, database)),
      );
    default:
      throw notModelled({ SubqueryExpr: 'subqueries', StepInvariantExpr: 'the @ modifier' }[node.type] ?? node.text);
  }
}

function windows(series: Series[], range: number, offset: number): (t: number) => Values['range vector'] {
  return (now) =>
    series.flatMap(({ labels, readings: all }) => {
      const [from, to] = [now - offset - range, now - offset];
      const after = (t: number): number => firstIndex(0, all.length, (i) => (all[i] as Reading)[0] > t);
      const readings = all.slice(after(from), after(to));
      return readings.length > 0 ? { labels, readings, from, to, now } : [];
    });
}

function typed<Type extends keyof Values>(
  type: Type,
  given: Expression | undefined,
  where: string,
): (t: number) => Values[Type] {
  if (given?.type !== type) throw parseError(`expected type ${type} in ${where}, got ${given?.type}`);
  return given.at as (t: number) => Values[Type];
}

function groupingOf(clause: Syntax | undefined): Grouping | undefined {
  const names = clause && childOf(clause, 'GroupingLabels')?.children.map(({ text }) => text);
  return names && { keep: clause.children.some(({ type }) => type === 'By' || type === 'On'), names };
}

function binary(left: Expression, name: string, right: Expression, node: Syntax): Expression {
  const [kind, clause] = [kindOf(name), childOf(node, 'MatchingModifierClause')];
  if (!kind || clause?.children.some(({ type }) => /^Group(Left|Right)/.test(type)))
    throw notModelled(clause?.text ?? name.toLowerCase());
  if (left.type === 'range vector' || right.type === 'range vector')
    throw parseError('binary expression must contain only scalar and instant vector types');
  const operator = {
    name,
    bool: childOf(node, 'BoolModifier') !== undefined,
    matching: groupingOf(clause) ?? EVERY_LABEL,
  };
  const scalars = [left, right].filter(({ type }) => type === 'scalar').length;
  if (kind === 'set' && scalars > 0)
    throw parseError(`set operator "${name.toLowerCase()}" not allowed in binary scalar expression`);
  if (kind === 'comparison' && scalars === 2 && !operator.bool)
    throw parseError('comparisons between scalars must use BOOL modifier');
  return {
    type: scalars === 2 ? 'scalar' : 'instant vector',
    at: (t: number) => operate(operator, left.at(t), right.at(t)),
  } as Expression;
}

function aggregate(name: string, node: Syntax, database: Database): Expression {
  const reduce = REDUCERS[name];
  if (!reduce) throw notModelled(`${name}()`);
  const [argument, ...more] = childOf(node, 'FunctionCallBody')?.children ?? [];
  if (!argument || more.length > 0) throw parseError('wrong number of arguments for aggregate expression provided');
  const inner = typed('instant vector', build(argument, database), 'aggregation expression');
  const grouping = groupingOf(childOf(node, 'AggregateModifier')) ?? { keep: true, names: [] };
  return vector((t) => {
    const points = inner(t).map(({ labels, value }) => ({ labels: grouped(labels, grouping), value }));
    const groups = Map.groupBy(points, ({ labels }) => signatureOf(labels)).values();
    return [...groups].map((group) => ({
      labels: (group[0] as Point).labels,
      value: reduce(group.map(({ value }) => value)),
    }));
  });
}

function call(name: string, args: Expression[]): Expression {
  const [ofRange, ofPoint, where] = [RANGE_FUNCTIONS[name], POINT_FUNCTIONS[name], `call to function "${name}"`];
  if (!ofRange && !ofPoint) throw notModelled(`${name}()`);
  const arity = /^(predict_linear|clamp_)/.test(name) ? 2 : 1;
  if (args.length !== arity) throw parseError(`expected ${arity} argument(s) in call to "${name}", got ${args.length}`);
  const parameter = arity === 2 ? typed('scalar', args[1], where) : () => 0;
  const result = ({ labels }: Pick<Point, 'labels'>, value: number | undefined): Point[] =>
    value === undefined ? [] : [{ labels: grouped(labels, EVERY_LABEL), value }];
  if (ofRange) {
    const ranges = typed('range vector', args[0], where);
    return vector((t) => ranges(t).flatMap((window) => result(window, ofRange(window, parameter(t)))));
  }
  const points = typed('instant vector', args[0], where);
  return vector((t) => points(t).flatMap((point) => result(point, ofPoint?.(point.value, parameter(t)))));
}
