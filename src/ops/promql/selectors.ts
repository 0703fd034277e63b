import type { Labels } from '../metrics/families.ts';
import { type Database, notModelled, RuleError, type Series } from './series.ts';
import { childOf, type Syntax, stringOf } from './syntax.ts';

/** Prometheus would take such a rule, and never fire it. The message is the name. */
export class UnknownMetric extends RuleError {}

export function select(selector: Syntax, database: Database): Series[] {
  const name = childOf(selector, 'Identifier')?.text;
  if (name === undefined) throw notModelled('a selector with no metric name');
  if (!database.has(name)) throw new UnknownMetric(name);
  const matchers = childOf(selector, 'LabelMatchers')?.children.map(matcherOf) ?? [];
  return database.series(name).filter(({ labels }) => matchers.every((matches) => matches(labels)));
}

/** A label that a series lacks counts as empty. */
function matcherOf({ type, children }: Syntax): (labels: Labels) => boolean {
  if (type !== 'UnquotedLabelMatcher') throw notModelled('quoted label names');
  const [label, operator, literal] = children as [Syntax, Syntax, Syntax];
  const wanted = stringOf(literal);
  const pattern = operator.text.endsWith('~') ? patternOf(wanted) : undefined;
  return (labels) => {
    const value = labels[label.text] ?? '';
    return (pattern?.test(value) ?? value === wanted) !== operator.text.startsWith('!');
  };
}

/** Prometheus's patterns are RE2's, which have no look-around or back-references, and match a whole value. */
function patternOf(source: string): RegExp {
  const invalid = (reason: string): RuleError => new RuleError(`parse error: error parsing regexp: ${reason}`);
  const [, caseless, rest = ''] = /^(\(\?i\))?(.*)$/s.exec(source) ?? [];
  if (/\[:\w+:\]|\\[pPQ]/.test(rest)) throw notModelled('named classes and quoting in a pattern');
  const structure = rest.replace(/\\[^1-9]|\[(?:\\.|[^\]\\])*\]/gs, '_');
  const [perl] = /\(\?(?:[=!]|<(?=[=!]))|\\[1-9]/.exec(structure) ?? [];
  if (perl) throw invalid(`invalid or unsupported Perl syntax: \`${perl}\``);
  if (/\(\?(?:P<|[imsU-]+[:)])/.test(structure)) throw notModelled('named groups, and flags other than a leading (?i)');
  try {
    // On its own first, so that a stray bracket cannot pair with ours.
    return new RegExp(`^(?:${new RegExp(rest).source})$`, caseless ? 'is' : 's');
  } catch {
    throw invalid(`"${source}"`);
  }
}
