import { expect, test } from 'vitest';
import { CONNECT, runProgram, storyOf } from '../support/labs.ts';

test.each(['ack', 'nack', 'reject'])('a story calls a consumer’s %s by its name', async (answer) => {
  const { trace } = await runProgram(`${CONNECT}
    ch.sendToQueue('q', Buffer.from('x'));
    ch.${answer}(await ch.get('q'));`);
  expect(storyOf(trace, 1)).toContain(`app sent its ${answer}`);
});
