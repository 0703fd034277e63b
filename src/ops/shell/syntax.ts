// What is learnt from, and done to, the tree that just-bash parses.
import { Bash } from 'just-bash/browser';
import { SCREEN_DEVICE } from './file-system.ts';

type Script = ReturnType<Bash['transform']>['ast'];
type Statement = Script['statements'][number];

/** Making one loads the host's collation tables, which a drill should not wait for as it opens. */
let parser: Bash | undefined;

function parse(text: string): Script {
  parser ??= new Bash({ commands: [] });
  return parser.transform(text).ast;
}

/** Whether bash would ask for another line: it would if a further command were swallowed, or if it ran out of text. */
export function isUnfinished(text: string): boolean {
  try {
    if (!/[|&]\s*$/.test(text)) parse(text);
    return parse(`${text}\n:`).statements.at(-1)?.sourceText !== ':';
  } catch (error) {
    return /\bEOF\b|unterminated here-document/.test((error as Error).message);
  }
}

export const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * just-bash gathers a script's two streams apart, and drops both if it is stopped. Sending each statement's to the
 * screen as it ends keeps them in order, and keeps what came before a stop.
 */
export function sendToScreen({ statements, ...script }: Script): Script {
  // It would also run the part of a line that comes before a syntax error, which bash does not.
  const faulty = statements.find(({ deferredError }) => deferredError);
  return { ...script, statements: faulty ? [faulty] : statements.map(onScreen) };
}

function onScreen(statement: Statement): Statement {
  const pipelines = statement.pipelines.map((pipeline) => {
    const [only, ...piped] = pipeline.commands;
    const plainLoop = only && piped.length === 0 && 'body' in only && only.redirections.length === 0;
    if (plainLoop && Array.isArray(only.body)) only.body = only.body.map(onScreen);
    const [wrapper] = parse(`{ :; } >>${SCREEN_DEVICE} 2>&1`).statements[0]?.pipelines ?? [];
    const body = [{ ...statement, pipelines: [pipeline], operators: [], background: false }];
    Object.assign(wrapper?.commands[0] ?? {}, { body });
    return wrapper ?? pipeline;
  });
  return { ...statement, pipelines };
}
