import type { LabText } from '../lab/manifest.ts';
import { EFFECTS } from '../lab/words/reasons.ts';
import type { LabOutline } from '../sandbox/outline.ts';
import type { Trace } from '../sim/trace.ts';

/** Throws unless the front matter has words for all that the lab names, and for nothing else. */
export function expectWords(outline: LabOutline, text: LabText, trace: Trace): void {
  const expect = (field: string, names: readonly string[], given: object = {}): void => {
    const differing = [...new Set(names).symmetricDifference(new Set(Object.keys(given)))];
    if (differing.length === 0) return;
    throw new Error(
      `Its '${field}' in the front matter must be: ${[...new Set(names)].join(', ')}. See: ${differing.join(', ')}.`,
    );
  };
  expect('goals', Object.keys(outline.goals), text.goals);
  expect('verdicts', outline.codes, text.verdicts);
  expect('remarks', outline.remarks, text.remarks);
  expect('actions', Object.keys(outline.actions), text.actions);
  expect('controls', Object.keys(outline.controls), text.controls);
  expect('charts', Object.keys(outline.charts), text.charts);
  for (const [name, control] of Object.entries(outline.controls)) {
    expect(`controls.${name}.options`, 'options' in control ? control.options : [], text.controls[name]?.options);
  }
  for (const [name, lines] of Object.entries(outline.charts))
    expect(`charts.${name}.lines`, lines, text.charts[name]?.lines);
  for (const event of trace.events) {
    if (event.type !== 'served' || !(event.service in trace.services)) continue;
    const { kind } = event.effect;
    if (!(kind in text.effects) && !(kind in EFFECTS)) throw new Error(`Its front matter has no 'effects.${kind}'.`);
  }
}
