import type { Check } from '../grading/explorer.ts';
import type { Goal } from '../grading/goals.ts';
import type { Violation } from '../grading/invariants.ts';
import type { Outcome, Settings } from '../grading/outcome.ts';
import type { Series } from '../grading/series.ts';
import type { MachineSpec } from '../ops/machine/spec.ts';
import type { Effect } from '../sim/intervention.ts';
import type { Scenario } from '../sim/scenario.ts';
import type { TraceEvent } from '../sim/trace.ts';

/** A slider, a choice or a text field. A hidden one is for the check's further cases alone. */
export type Control = { hidden?: boolean } & (
  | { min: number; max: number; step?: number; initial: number }
  /** An answer `about` another control goes back to its initial option when that one changes. */
  | { options: readonly string[]; initial?: string; about?: string }
  | { text: string }
);

export type Unit = 'count' | 'ms' | 'perSecond' | 'percent';

/** `reference` draws a level to aim for or stay under. */
export type Chart = { unit: Unit; reference?: number } & (
  | { lines: Record<string, Series> }
  /** Runs the lab once for each of these values of a slider, and for the one that it stands at. */
  | { sweep: string; values: readonly number[]; lines: Record<string, (run: Outcome) => number> }
);

/** A line of commentary on the run, shown from the event `at`, or else once the run has been watched to its end. */
export interface Remark<Code extends string = string> extends Violation<Code> {
  tone?: 'good' | 'bad';
  at?: TraceEvent | undefined;
}

export interface Remarks {
  codes: readonly string[];
  find(run: Outcome): Remark | undefined;
}

export const remarks = <const Code extends string>(
  codes: readonly Code[],
  find: (run: Outcome) => Remark<NoInfer<Code>> | undefined,
): Remarks => ({ codes, find });

type SettingsOf<Controls> = { [Name in keyof Controls]: Controls[Name] extends { min: number } ? number : string };

/** Every name here has its words in the lesson's front matter. */
export interface Lab<Controls = Record<string, Control>> extends Scenario {
  controls?: Controls;
  /** What the terminal is logged in to. Without this, a healthy server. */
  machine?: MachineSpec;
  /** What the controls change. Each field that it gives replaces the lab's own. */
  vary?(settings: SettingsOf<Controls>): Partial<Scenario>;
  /** Buttons that act at the playhead. */
  actions?: Record<string, Effect>;
  charts?: Record<string, Chart>;
  /** Adds the management UI's pages, as they stand at the playhead. */
  dashboard?: boolean;
  remarks?: Remarks;
  /** Plays `duration` at an even pace in this many real milliseconds, with flows as streams: for runs of many messages. */
  playsIn?: number;
  /** Files of start/ that the learner edits. With none, the lab has no editor. */
  edit?: readonly string[];
  /** Files of start/ that the editor shows read-only. */
  show?: readonly string[];
  /** Files of start/ that programs import, and that are neither edited nor shown. */
  imports?: readonly string[];
  /** Gives the lab a terminal. With `stage: false` it has nothing else, and each line is run at the lab's end. */
  terminal?: { stage?: boolean };
  /** In the order shown. */
  goals: Record<string, Goal>;
  check?: Check;
}

export function initialSettings({ controls = {} }: Pick<Lab, 'controls'>): Settings {
  const initial = (control: Control): string | number =>
    'text' in control ? control.text : (control.initial ?? ('options' in control ? (control.options[0] as string) : 0));
  return Object.fromEntries(Object.entries(controls).map(([name, control]) => [name, initial(control)]));
}

export const scenarioOf = (lab: Lab, settings: Settings): Scenario => ({
  statistics: Boolean(lab.dashboard),
  ...lab,
  ...lab.vary?.(settings as never),
});

/** Checks that a lab's parts name each other, so that a slip stops the build and not a learner. */
export function defineLab<const Controls extends Record<string, Control>>(definition: Lab<Controls>): Lab {
  const lab = definition as unknown as Lab;
  const { actors, exchanges = {}, services = {} } = scenarioOf(lab, initialSettings(lab));
  const { check, goals, controls = {}, charts = {} } = lab;
  const expect = (name: string, among: object, what: string): void => {
    if (name in among) return;
    throw new Error(`${what} '${name}', which the lab does not have. It has: ${Object.keys(among).join(', ')}.`);
  };
  const programsMayDeclare = Object.values(actors).some(({ kind }) => kind === 'program');
  for (const [name, actor] of Object.entries(actors)) {
    if (actor.kind === 'publisher' && actor.exchange && !programsMayDeclare) {
      expect(actor.exchange, exchanges, `Actor '${name}' publishes to the exchange`);
    }
    if (actor.kind === 'program')
      for (const called of actor.calls ?? []) expect(called, services, `Actor '${name}' calls`);
  }
  for (const { actor, effect } of check?.faults ?? []) {
    expect(actor, actors, 'A fault strikes the actor');
    if ('service' in effect) expect(effect.service, services, 'A fault strikes the service');
  }
  for (const { settings } of check?.cases ?? [])
    for (const name of Object.keys(settings)) expect(name, controls, 'A case sets the control');
  for (const [name, control] of Object.entries(controls))
    if ('about' in control && control.about)
      expect(control.about, controls, `The control '${name}' is about the control`);
  for (const chart of Object.values(charts))
    if ('sweep' in chart) expect(chart.sweep, controls, 'A chart sweeps the control');
  if (Object.values(goals).some(({ kind }) => kind === 'check') !== Boolean(check)) {
    throw new Error('A lab with a `check` needs a goal `passesCheck()`, and such a goal needs a `check`.');
  }
  if (!lab.terminal && (lab.machine || Object.values(goals).some(({ kind }) => kind === 'shown'))) {
    throw new Error('A lab with a `machine` or a goal `shown()` needs a `terminal`.');
  }
  return lab;
}
