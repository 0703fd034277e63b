import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { Choreography } from '../../src/stage/choreography.ts';
import { CONNECT, openLab, runProgram } from '../support/labs.ts';
import { stageOf, texts } from '../support/stage.ts';

const placesIn = (svg) => [...svg.querySelectorAll('.flights .chip')].map((chip) => chip.getAttribute('transform'));

test('with reduced motion, messages stand at a few places on their way, and never on one another', async () => {
  const { trace } = await runProgram(`${CONNECT} for (let i = 0; i < 3; i++) ch.sendToQueue('q', Buffer.from('m'));`);
  const framesOf = (still) => {
    const { draw, choreography } = stageOf(trace, 'across', still);
    return range(0, choreography.duration, 16).map((time) => placesIn(draw(time)));
  };
  const [travelling, stepping] = [framesOf(false), framesOf(true)];
  expect(new Set(travelling.flat()).size).toBeGreaterThan(100);
  expect(new Set(stepping.flat()).size).toBeLessThan(10);
  expect(stepping.map((places) => new Set(places).size)).toEqual(travelling.map(({ length }) => length));
});

test('a message that is picked out of a stream is shown all the way', async () => {
  const { trace } = await runProgram(`${CONNECT} for (let i = 0; i < 80; i++) ch.sendToQueue('q', Buffer.from('m'));`);
  const { draw, choreography } = stageOf(trace);
  // Twenty are on their way at a time, each for a second.
  const flights = choreography.flights
    .filter(({ kind }) => kind === 'publish')
    .map((flight, nth) => ({ ...flight, start: 50 * nth, end: 50 * nth + 1_000, pace: 1 }));
  choreography.flightsDuring = (from, to) => flights.filter(({ start, end }) => start <= to && from < end);
  const seen = range(1_000, 4_000, 100).flatMap((time) => texts(draw(time), '.flights .label'));
  const midRun = [...Map.groupBy(seen, Number)].filter(([message]) => message > 20 && message <= 60);
  expect(midRun.map(([, frames]) => frames.length)).toEqual(Array(10).fill(10));
});

test('a large run keeps its chips from one frame to the next, though several fall at once', async () => {
  const lab = await openLab('operating/flash-sale', 'door');
  const { trace } = await lab.run({}, [], { shards: '4', overflow: 'reject-publish', limit: 50 });
  const { draw, choreography } = stageOf(trace);
  const full = trace.events.findIndex(
    ({ flows = [] }) => flows.filter(({ last }) => last.type === 'refused').length === 4,
  );
  const fallen = () => [...draw(choreography.times[full]).querySelectorAll('.chip.fallen')];
  const before = fallen();
  expect(before.length).toBeGreaterThan(1);
  expect(fallen().filter((chip) => !before.includes(chip))).toEqual([]);
});

test('steady traffic is an unbroken stream, though its tallies are far apart on the stage', async () => {
  const { trace } = await (await openLab('operating/flash-sale', 'door')).run();
  const tallies = trace.events.filter(({ type }) => type === 'tally');
  const [from, next] = tallies.slice(100).map(({ t }) => t);
  const speed = (next - from) / 700;
  const choreography = new Choreography(trace, [], speed);
  const flowing = range(from / speed, from / speed + 5_000, 49).map((time) => choreography.flightsDuring(time, time));
  expect(flowing.filter(({ length }) => length === 0)).toEqual([]);
});
