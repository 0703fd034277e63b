import type { Rule } from '../ops/promql/rules.ts';
import type { Syntax } from '../ops/promql/syntax.ts';
import type { Compiled } from '../sandbox/protocol.ts';
import type { Programs } from '../sim/scenario.ts';
import { compile, parseExpression, readRules } from './parsers.ts';

/** What a parser made of a text, by the parser's name and that text. It is plain JSON. */
export type Readings = Record<string, unknown>;

/** Parses each text once. The site's build reads all that a drill opens on, so a page needs no parser until an edit. */
export class Reader {
  readonly readings: Readings;

  constructor(readings: Readings = {}) {
    this.readings = { ...readings };
  }

  programs(files: Record<string, string>): Compiled {
    const programs: Programs = {};
    for (const [file, source] of Object.entries(files)) {
      if (file.endsWith('.d.ts')) continue;
      const compiled = this.#once(`program ${file} ${source}`, () => compile({ [file]: source }));
      if ('problem' in compiled) return compiled;
      Object.assign(programs, compiled.programs);
    }
    return { programs };
  }

  /** This and `expression` throw a `RuleError` if the text is wrong. */
  rules(text: string): Rule[] {
    return this.#once(`rules ${text}`, () => readRules(text));
  }

  expression(text: string): Syntax {
    return this.#once(`expression ${text}`, () => parseExpression(text));
  }

  #once<Reading>(key: string, read: () => Reading): Reading {
    this.readings[key] ??= read();
    return this.readings[key] as Reading;
  }
}
