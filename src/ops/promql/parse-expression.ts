// Reads an expression with Prometheus's own grammar.
import { parser } from '@prometheus-io/lezer-promql';
import { RuleError } from './series.ts';
import { durationOf, type Syntax } from './syntax.ts';

type Parsed = ReturnType<typeof parser.parse>['topNode'];

const LONGEST = 1_000;

export function parseExpression(written: string): Syntax {
  if (written.length > LONGEST) throw new RuleError(`the expression is longer than ${LONGEST} characters`);
  const { source, offsets } = withoutOffsets(written);
  const read = (node: Parsed): Syntax => {
    if (node.type.isError) throw unexpected(source, node.from);
    const children: Syntax[] = [];
    for (let child = node.firstChild; child; child = child.nextSibling)
      if (child.name !== 'LineComment') children.push(read(child));
    const offset = node.name.endsWith('Selector') ? offsets.get(node.to) : undefined;
    if (offset !== undefined) offsets.delete(node.to);
    return { type: node.name, text: source.slice(node.from, node.to), children, offset: offset ?? 0 };
  };
  const [expression] = read(parser.parse(source).topNode).children;
  if (offsets.size > 0) throw new RuleError('parse error: offset modifier must be preceded by a selector');
  return expression as Syntax;
}

/**
 * This grammar is made for editors, and reads `a > b offset 1m * 2` as `((a > b) offset 1m) * 2`. So each offset is
 * blanked out before the real parse, and noted by the place where its selector ends.
 */
function withoutOffsets(written: string): { source: string; offsets: Map<number, number> } {
  const offsets = new Map<number, number>();
  let source = written;
  parser.parse(written).iterate({
    enter({ name, node: { from, nextSibling: duration } }) {
      if (name !== 'Offset' || duration?.name !== 'OffsetDurationExpr') return;
      offsets.set(written.slice(0, from).trimEnd().length, durationOf(written.slice(duration.from, duration.to)));
      source = source.slice(0, from).padEnd(duration.to) + source.slice(duration.to);
    },
  });
  return { source, offsets };
}

function unexpected(source: string, at: number): RuleError {
  const [called, rest] = [/(\w+)\s*$/.exec(source.slice(0, at))?.[1], source.slice(at).trim()];
  if (called && rest.startsWith('(')) return new RuleError(`parse error: unknown function with name "${called}"`);
  return new RuleError(`parse error: unexpected ${rest ? `"${rest.split(/\s/)[0]}"` : 'end of input'}`);
}
