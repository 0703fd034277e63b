/** What a terminal leaves in a run besides its commands' own effects. The simulation only records these. */
export type ShellEffect =
  /** src/ops/machine gives `change` its type, and folds the changes in a trace into the machine's state. */
  | { type: 'machine'; change: { kind: string } }
  /** A command let time pass until this moment, so the run must last beyond it. */
  | { type: 'waited' };
