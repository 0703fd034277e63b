import type { Point } from './curve.ts';
import type { Marks } from './draw.ts';
import type { Frame } from './frame.ts';
import { setOn } from './set.ts';

export interface Pose {
  at: Point;
  opacity?: number;
  scale?: number;
}

/** Where a mark is at each stage time. It rests from `until`. */
export interface Motion {
  poseAt(time: number): Pose;
  until: number;
}

export const standing = (at: Point): Motion => ({ poseAt: () => ({ at }), until: 0 });

/** `pose` is given the motion's progress, from 0 to 1. */
export function after(from: number | undefined, duration: number, pose: (progress: number) => Pose): Motion {
  const start = from ?? 0;
  return { poseAt: (time) => pose(Math.min(1, (time - start) / duration)), until: start + duration };
}

/** CSS needs a unit, and an attribute takes none. */
export const transformOf = ({ at: [x, y], scale = 1 }: Pose, unit = ''): string =>
  `translate(${x.toFixed(1)}${unit},${y.toFixed(1)}${unit})${scale === 1 ? '' : ` scale(${scale.toFixed(2)})`}`;

/** Puts each mark in its pose, or hides it while a stand-in travels for it. */
export function move<Datum extends Motion>(marks: Marks<Datum>, { time, standIns }: Frame): void {
  marks.each(function (motion) {
    if (time < motion.until && standIns?.send(this, motion)) return setOn(this, { visibility: 'hidden' });
    const pose = motion.poseAt(time);
    setOn(this, { transform: transformOf(pose), opacity: pose.opacity?.toFixed(2), visibility: undefined });
  });
}
