import type { LabSource } from '../sandbox/protocol.ts';
import type { Sketch } from './sketch.ts';

const texts = new WeakMap<object, string>();

/** A field of a sketch as JSON. A list that an edit left alone is not written out again. */
export function jsonOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (!texts.has(value)) texts.set(value, JSON.stringify(value));
  return texts.get(value) as string;
}

const exported = (script: string): string => `((module) => {${script}\nreturn module.exports})({ exports: {} })`;

/** `maker` is lab.ts, bundled, and `lesson` is the script of the sketch's origin. The sketch goes in as data, never as code. */
export function sourceOf(sketch: Sketch, maker: string, lesson?: string): LabSource {
  const json = `{${Object.entries(sketch)
    .filter(([, value]) => value !== undefined)
    .map(([field, value]) => `"${field}":${jsonOf(value)}`)
    .join()}}`;
  const lent = lesson === undefined ? 'undefined' : `${exported(lesson)}[sketch.origin.lab]`;
  const script = `const sketch = JSON.parse(${JSON.stringify(json)});
    module.exports = { playground: ${exported(maker)}.labOf(sketch, ${lent}) };`;
  return { script, name: 'playground' };
}
