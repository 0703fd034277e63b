import { type Control, initialSettings, type Lab, scenarioOf } from '../authoring/lab.ts';
import type { Goal } from '../grading/goals.ts';
import type { Settings } from '../grading/outcome.ts';
import type { Effect } from '../sim/intervention.ts';

export interface LabOutline {
  edit: readonly string[];
  show: readonly string[];
  /** The files that its actors run or import. */
  runs: string[];
  /** The actors that are programs. */
  programs: string[];
  services: string[];
  goals: Record<string, Goal['kind']>;
  controls: Record<string, Control>;
  settings: Settings;
  actions: Record<string, Effect>;
  /** The names of each chart's lines. */
  charts: Record<string, string[]>;
  remarks: string[];
  frames: boolean;
  dashboard: boolean;
  terminal: Lab['terminal'];
  /** Whether it has a machine of its own, whose service alone may stop and start the node. */
  machine: boolean;
  /** What its check can find wrong. */
  codes: string[];
  /** Whether its check injects faults. */
  explores: boolean;
}

/** What the page and the build need to know of a lab, without its code. */
export function outlineOf(lab: Lab): LabOutline {
  const { edit = [], show = [], imports = [], goals, check, controls = {}, actions = {}, charts = {} } = lab;
  const settings = initialSettings(lab);
  // A choice may bring in other programs.
  const choices = Object.entries(controls).flatMap(([name, control]) =>
    'options' in control ? control.options.map((option) => ({ ...settings, [name]: option })) : [],
  );
  const scenarios = [settings, ...choices].map((each) => scenarioOf(lab, each));
  const actors = scenarios.flatMap((scenario) => Object.entries(scenario.actors));
  const mains = actors.flatMap(([, actor]) => (actor.kind === 'program' ? [actor.file] : []));
  return {
    edit,
    show,
    runs: [...new Set([...mains, ...edit, ...show, ...imports])].filter((file) => !file.endsWith('.d.ts')),
    programs: [...new Set(actors.flatMap(([name, { kind }]) => (kind === 'program' ? [name] : [])))],
    services: [...new Set(scenarios.flatMap(({ services = {} }) => Object.keys(services)))],
    goals: Object.fromEntries(Object.entries(goals).map(([name, { kind }]) => [name, kind])),
    controls: Object.fromEntries(Object.entries(controls).filter(([, { hidden }]) => !hidden)),
    settings,
    actions,
    charts: Object.fromEntries(Object.entries(charts).map(([name, { lines }]) => [name, Object.keys(lines)])),
    remarks: [...(lab.remarks?.codes ?? [])],
    codes: check?.invariants.flatMap(({ codes }) => codes) ?? [],
    explores: Boolean(check?.faults?.length),
    frames: lab.frames !== undefined,
    dashboard: Boolean(lab.dashboard),
    terminal: lab.terminal,
    machine: lab.machine !== undefined,
  };
}
