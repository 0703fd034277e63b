// A rules file as a run carries it. Like a program it is parsed beforehand, so that a lab needs no parser.
import { readRules } from './read-rules.ts';
import type { Rule } from './rules.ts';
import { RuleError } from './series.ts';

export type RulesDocument = { rules: Rule[] } | { problem: string };

export function rulesDocument(text: string): RulesDocument {
  try {
    return { rules: readRules(text) };
  } catch (error) {
    if (error instanceof RuleError) return { problem: error.message };
    throw error;
  }
}
