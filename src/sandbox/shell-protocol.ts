// What passes between a terminal and the shell worker.
import type { Settings } from '../grading/outcome.ts';
import type { Notice, OpenFile, Session } from '../ops/shell/host.ts';
import type { Intervention } from '../sim/intervention.ts';
import type { Programs } from '../sim/scenario.ts';
import type { LabSource } from './protocol.ts';

/** A run, and the virtual time at which it is paused. */
export interface Moment {
  source: LabSource;
  programs: Programs;
  settings: Settings;
  interventions: readonly Intervention[];
  at: number;
}

/** One command line, and what came of it. */
export interface Exchange {
  prompt: string;
  line: string;
  output: string;
  code: number;
  /** What it did to the run. */
  interventions: Intervention[];
  notice?: Notice;
  clear?: boolean;
  edit?: OpenFile;
}

export interface Transcript {
  exchanges: Exchange[];
  session: Session;
  prompt: string;
  /** The goals that the commands' reports met. */
  goals: string[];
  /** The text stops short, as after a backslash, and so none of it was run. */
  unfinished: boolean;
}

/** With no session, the terminal has only just been opened. */
export type ShellApi = {
  enter(moment: Moment, session: Session | undefined, text: string): Promise<Transcript>;
  complete(moment: Moment, session: Session | undefined, line: string): Promise<string[]>;
  save(moment: Moment, file: OpenFile): Promise<{ interventions: Intervention[] } | { problem: string }>;
};
