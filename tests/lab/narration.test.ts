import { expect, test } from 'vitest';
import { eventsOf, openLab, storyOf } from '../support/labs.ts';

const lab = await openLab('operating/alarms', 'fullDisk');

test('a publish that an alarm holds back is said to wait, and is not said to be dropped', async () => {
  const { trace } = await lab.run();
  const held = eventsOf(trace, 'sent').flatMap(({ cargo, messages }) => (cargo.kind === 'publish' ? messages : []));
  expect(held.length).toBeGreaterThan(10);
  for (const message of held) {
    const story = storyOf(trace, message).join('\n');
    expect(story).not.toContain('Dropped');
    expect(story).toContain('Waiting in a buffer');
  }
});
