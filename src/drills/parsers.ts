// These weigh as much as all the rest of a drill's worker. In a page they are a part that is fetched when first called.
import { createApi } from '../sandbox/compiler.ts';

export { parseExpression } from '../ops/promql/parse-expression.ts';
export { readRules } from '../ops/promql/read-rules.ts';

export const { compile } = createApi();
