import { parse } from 'acorn';
import { simple } from 'acorn-walk';

/**
 * V8 makes the function of `a.b = () => …` straight in its old generation, from where it keeps a finished run alive
 * until a full collection. `Object(…)` hides the pattern, changes nothing, and outlasts the minifier.
 */
export function keepClosuresYoung(script: string): string {
  const marks: [at: number, text: string][] = [];
  simple(parse(script, { ecmaVersion: 'latest' }), {
    AssignmentExpression({ left, right }) {
      if (left.type === 'MemberExpression' && right.type.endsWith('FunctionExpression'))
        marks.push([right.start, 'Object('], [right.end, ')']);
    },
  });
  return marks
    .sort(([a], [b]) => b - a)
    .reduce((text, [at, mark]) => text.slice(0, at) + mark + text.slice(at), script);
}
