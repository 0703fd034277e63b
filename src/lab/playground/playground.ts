// What the page offers to the panels beside and over its stage.
import type { Kind } from '../../playground/fresh.ts';
import type { Sketch } from '../../playground/sketch.ts';
import type { Thing } from '../../playground/things.ts';
import type { Effect } from '../../sim/intervention.ts';
import type { Report } from '../telling/verdicts.ts';

export interface Playground {
  readonly sketch: Sketch;
  readonly selected: Thing | undefined;
  /** New with each run: what went wrong with it or its code, if anything. */
  readonly outcome: { report?: Report | undefined };
  /** One step of undo. It is saved and run. */
  edit(next: Sketch, select?: Thing): void;
  /** Saves a file as it is being typed, and does not run it. */
  type(file: string, text: string): void;
  /** From the start, with the code as it stands, even if that came in a link. */
  run(): void;
  add(kind: Kind): void;
  remove(thing: Thing): void;
  /** Shows it as a sketch of its own, under a name that is free. The one on show is kept. */
  open(sketch: Sketch): Promise<void>;
  /** With `reveal`, its form is brought to the front. */
  select(thing: Thing | undefined, reveal?: boolean): void;
  /** Does this to the run at the playhead, and shows the stage. */
  act(effect: Effect): Promise<void>;
  /** Brings a tab to the front, by its name in `tabs.ts`. */
  showTab(name: string): void;
  /** A notice at the top of the page, which is read out. */
  say(text: string, tone?: 'good' | 'bad'): void;
}

/** Fills `root` when its tab is first opened. What it gives is called, while it shows, whenever the sketch or the selection changes. */
export type Mount = (root: HTMLElement, playground: Playground) => () => void;
