import { expect, test } from 'vitest';
import { CONNECT, eventsOf, openLab, runProgram, storyOf } from '../support/labs.ts';

test('a publish that an alarm holds back is said to wait, and is not said to be dropped', async () => {
  const lab = await openLab('operating/alarms', 'fullDisk');
  const { trace } = await lab.run();
  const held = eventsOf(trace, 'sent').flatMap(({ cargo, messages }) => (cargo.kind === 'publish' ? messages : []));
  expect(held.length).toBeGreaterThan(10);
  for (const message of held) {
    const story = storyOf(trace, message).join('\n');
    expect(story).not.toContain('Dropped');
    expect(story).toContain('Waiting in a buffer');
  }
});

test.each(['ack', 'nack', 'reject'])('a story calls a consumer’s %s by its name', async (answer) => {
  const { trace } = await runProgram(`${CONNECT}
    ch.sendToQueue('q', Buffer.from('x'));
    ch.${answer}(await ch.get('q'));`);
  expect(storyOf(trace, 1)).toContain(`app sent its ${answer}`);
});
