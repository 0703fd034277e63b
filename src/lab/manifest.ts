import type { LabOutline } from '../sandbox/outline.ts';
import type { LabSource } from '../sandbox/protocol.ts';
import type { Files } from '../sandbox/runner.ts';
import type { Programs } from '../sim/scenario.ts';
import { part } from './dom.ts';

/** A lab's sentences, from its lesson's front matter. Backticks mark code, and `{name}` is a blank. */
export interface LabText {
  title: string;
  goals: Record<string, string>;
  hints: string[];
  /** By violation code. */
  verdicts: Record<string, { title: string; why: string }>;
  passed?: string | undefined;
  controls: Record<string, { label: string; unit?: string | undefined; options: Record<string, string> }>;
  actions: Record<string, string>;
  remarks: Record<string, string>;
  charts: Record<string, { title: string; lines: Record<string, string> }>;
  /** By kind of effect: what follows "The <service>" in a story. */
  effects: Record<string, string>;
  /** By kind of effect: what the stage calls one, and several. */
  units: Record<string, [one: string, many: string]>;
}

export interface TerminalManifest {
  worker: string;
  /** What it opens with. */
  prompt: string;
  solution: string | undefined;
}

/** All that the build tells the page about one lab. */
export interface LabManifest {
  lesson: string;
  source: LabSource;
  outline: LabOutline;
  text: LabText;
  /** The starter files that the editor shows, and every starter program, compiled. */
  files: Files;
  programs: Programs;
  solution: Files;
  workers: { engine: string; compiler: string };
  terminal: TerminalManifest | undefined;
  /** Where an exercise's kit is, from which a project is made. */
  kit: string;
  /** What the diagram spreads to fill. */
  width: number;
  /** Plays without being asked, over and over. */
  showcase: boolean;
}

/** The labs of a page share one script, which the page holds once. */
export function manifestOf(lab: Element): LabManifest {
  const manifest = JSON.parse(part(lab, 'manifest').textContent);
  manifest.source.script ??= JSON.parse(part(document.body, 'lab-script').textContent);
  return manifest;
}
