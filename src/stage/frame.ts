// What every mark is given to draw.
import type { BindingRef } from '../../broker/index.ts';
import type { Trace } from '../sim/trace.ts';
import type { Choreography } from './choreography.ts';
import type { Diagram } from './layout.ts';
import type { Scene } from './scene.ts';
import type { StandIns } from './stand-ins.ts';
import type { StageWords } from './words.ts';

/** Something on the stage that can be clicked. */
export type Target =
  | { kind: 'message'; message: number }
  | { kind: 'actor'; name: string }
  | { kind: 'service'; name: string }
  | { kind: 'binding'; binding: BindingRef }
  | { kind: 'broker' }
  | { kind: 'node'; name: string }
  | { kind: 'link'; between: [string, string] };

export interface Frame {
  trace: Trace;
  diagram: Diagram;
  choreography: Choreography;
  scene: Scene;
  words: StageWords;
  /** Stage time. */
  time: number;
  /** Given while the run plays, when marks must go on moving until the next drawing. */
  standIns?: StandIns | undefined;
  selected?: number | undefined;
  /** Show each hop as a step, at its middle, in place of travel. */
  still?: boolean;
}
