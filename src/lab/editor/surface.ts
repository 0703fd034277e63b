import type { Place } from '../../sim/trace.ts';

/** A line to point at, and what to write after it. */
export interface Mark extends Place {
  note?: string;
}

export interface SurfaceEvents {
  changed(file: string, text: string): void;
  run(): void;
}

/** Something that shows files and lets them be edited: a text area at first, and Monaco once it is wanted. */
export interface Surface {
  open(file: string): void;
  write(file: string, text: string): void;
  mark(mark: Mark | undefined): void;
  close?(): void;
}
