// What lab-smoothness.bench.ts does to a lab, from inside its page.
import type { Locator } from '@playwright/test';

/** A frame that takes longer than this has missed a refresh of the screen. */
const LATE_FRAME = 25;

/** Moves the playhead to a share of the run. */
export const seek = (lab: Locator, share: number): Promise<void> =>
  lab.locator('[data-part="scrubber"]').evaluate((scrubber: HTMLInputElement, to) => {
    scrubber.valueAsNumber = Number(scrubber.max) * to;
    scrubber.dispatchEvent(new Event('input'));
  }, share);

/** Plays for some real milliseconds. Gives the percentage of frames that were late. */
export const lateFrames = (lab: Locator, lasting: number): Promise<number> =>
  lab.locator('[data-part="play"]').evaluate(
    async (play: HTMLElement, [duration, late]) => {
      const frame = (): Promise<number> => new Promise(requestAnimationFrame);
      const scrubber = play.closest('warren-lab')?.querySelector('[data-part="scrubber"]') as HTMLInputElement;
      const from = scrubber.valueAsNumber;
      play.click();
      const gaps: number[] = [];
      for (let start = await frame(), last = start; last - start < duration; ) {
        const now = await frame();
        gaps.push(now - last);
        last = now;
      }
      play.click();
      if (scrubber.valueAsNumber <= from || scrubber.value === scrubber.max)
        throw new Error('It did not play throughout.');
      return (100 * gaps.filter((gap) => gap > late).length) / gaps.length;
    },
    [lasting, LATE_FRAME] as const,
  );

/** The slowest of 20 jumps, backwards and forwards, from the input until its frame has been painted. */
export const slowestScrub = (lab: Locator): Promise<number> =>
  lab.locator('[data-part="scrubber"]').evaluate(async (scrubber: HTMLInputElement) => {
    let slowest = 0;
    for (let jump = 1; jump <= 20; jump++) {
      // Chromium hands over a drag's input just before a frame, and runs the next task once it has painted that.
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      scrubber.valueAsNumber = Number(scrubber.max) * ((jump * 0.618) % 1);
      scrubber.dispatchEvent(new Event('input'));
      await scheduler.postTask(() => {}, { priority: 'user-blocking' });
      slowest = Math.max(slowest, performance.now() - start);
    }
    return slowest;
  });

/** From pressing Play until a frame has a message, or a stream of them, on an edge. */
export const firstMovement = (lab: Locator): Promise<number> =>
  lab.evaluate(async (root) => {
    const start = performance.now();
    const play = root.querySelector('[data-part="play"]') as HTMLElement;
    play.click();
    do await new Promise(requestAnimationFrame);
    while (!root.querySelector('.stand-ins .chip, .streams path'));
    play.click();
    return performance.now() - start;
  });

/** Draws and lays out the run from one share of it to another, in even steps, as fast as it can. */
export const playThrough = (lab: Locator, from: number, to: number, steps: number): Promise<void> =>
  lab.locator('[data-part="scrubber"]').evaluate(
    async (scrubber: HTMLInputElement, [start, end, count]) => {
      for (let step = 1; step <= count; step++) {
        scrubber.valueAsNumber = Number(scrubber.max) * (start + ((end - start) * step) / count);
        scrubber.dispatchEvent(new Event('input'));
        scrubber.getBoundingClientRect();
        // Chromium lets go of what was drawn only at a frame.
        if (step % 10 === 0) await new Promise(requestAnimationFrame);
      }
    },
    [from, to, steps] as const,
  );
