import { expect, test } from 'vitest';
import { Tempo } from '../../src/lab/tempo.ts';

const FRAME = 1000 / 60;

/** Gives a function that plays some frames of one length, and tells how many beats a second they had. */
function playing(tempo = new Tempo()) {
  let now = 5_000;
  tempo.follow(now);
  return (frames, each) => {
    const before = tempo.beats;
    for (let nth = 0; nth < frames; nth++) {
      now += each;
      tempo.follow(now);
    }
    return (1000 * (tempo.beats - before)) / (frames * each);
  };
}

test('the beat slows while frames are late, and comes back once they are on time', () => {
  const play = playing();
  expect(play(60, FRAME)).toBeCloseTo(10);
  play(3, 2 * FRAME);
  expect(play(30, 2 * FRAME)).toBeCloseTo(10 / 3);
  play(5 * 60, FRAME);
  expect(play(60, FRAME)).toBeCloseTo(10);
});

test('a pause is no late frame', () => {
  const tempo = new Tempo();
  tempo.follow(1_000);
  tempo.follow(undefined);
  expect(playing(tempo)(60, FRAME)).toBeCloseTo(10);
  expect(tempo.beats).toBeCloseTo(10);
});
