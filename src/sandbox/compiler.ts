// The worker that turns learners' files into programs. Each pass keeps every line where it was.
import { type Node, parse } from 'acorn';
import { simple } from 'acorn-walk';
import { transform } from 'sucrase';
import { rulesDocument } from '../ops/promql/rules-document.ts';
import { HOOKS } from '../sim/node/hooks.ts';
import { isProgram, type Programs } from '../sim/scenario.ts';
import { type CompilerApi, FILE_LENGTH } from './protocol.ts';

export function createApi(): CompilerApi {
  return {
    compile(files) {
      const programs: Programs = {};
      for (const [file, source] of Object.entries(files)) {
        if (source.length > FILE_LENGTH) return { problem: { kind: 'too-long', file } };
        try {
          programs[file] = isProgram(file) ? compileFile(source) : documentOf(file, source);
        } catch (error) {
          const { message, loc } = error as Error & { loc?: { line: number } };
          const text = message.replace(/\s*\(\d+:\d+\)$/, '');
          return { problem: { kind: 'syntax', text, place: { file, line: loc?.line ?? 1 } } };
        }
      }
      return { programs };
    },
  };
}

const documentOf = (file: string, source: string): string =>
  file.endsWith('.yml') ? JSON.stringify(rulesDocument(source)) : source;

function compileFile(source: string): string {
  const text = source.replace(/\r\n?/g, '\n').replace(/^\uFEFF?(#!.*)?/, '');
  const javascript = transform(text, { transforms: ['typescript'], disableESTransforms: true }).code;
  return transform(addHooks(javascript), { transforms: ['imports'], disableESTransforms: true }).code;
}

/** Parsing also finds the errors that sucrase lets through, such as `await` in a plain function, with their lines. */
function addHooks(javascript: string): string {
  const edits: { from: number; to: number; text: string }[] = [];
  const wrap = ({ start, end }: Node, before: string, after: string): void => {
    // The walk meets inner nodes first, and the sort is stable: outer text ends up outside.
    edits.unshift({ from: start, to: start, text: before });
    edits.push({ from: end, to: end, text: after });
  };
  const loop = ({ body, loc }: Node & { body: Node }): void => wrap(body, `{${HOOKS}.turn(${loc?.start.line});`, '}');

  simple(parse(javascript, { ecmaVersion: 'latest', sourceType: 'module', locations: true }), {
    WhileStatement: loop,
    DoWhileStatement: loop,
    ForStatement: loop,
    ForInStatement: loop,
    ForOfStatement: loop,
    AwaitExpression: ({ argument, loc }) => wrap(argument, ` ${HOOKS}.awaited(${loc?.start.line},(`, '))'),
    ThrowStatement: ({ argument, loc }) => wrap(argument, ` ${HOOKS}.thrown(${loc?.start.line},(`, '))'),
    MetaProperty({ meta, start, end }) {
      if (meta.name === 'import') edits.push({ from: start, to: end, text: `${HOOKS}.meta` });
    },
  });

  let result = '';
  let copied = 0;
  for (const { from, to, text } of edits.sort((a, b) => a.from - b.from)) {
    result += javascript.slice(copied, from) + text;
    copied = to;
  }
  return result + javascript.slice(copied);
}
