import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { listen } from '../../src/cli/broker-server.ts';
import { readStarter } from '../../src/cli/lessons.ts';
import { unpack } from '../support/projects.ts';
import { openLab } from './lab.ts';
import { requestsOf, test } from './page.ts';

const LESSON = 'reliability/crash-mid-ack';
const NAME = 'warren-crash-mid-ack-charge';

test('the download holds the code in the editor, and plays the lab under Node', async ({ page }) => {
  const fetched = requestsOf(page);
  const lab = await openLab(page, `${LESSON}/`, 'charge');
  const code = `${readStarter(LESSON)['worker.ts']}console.log('café is open');\n`;
  await lab.write(code);
  expect(fetched(/kits\/|download/)).toEqual([]);

  const saved = page.waitForEvent('download');
  await lab.button('Download as a project').click();
  const download = await saved;
  expect(download.suggestedFilename()).toBe(`${NAME}.zip`);
  const entries = Object.entries(unzipSync(readFileSync(await download.path())));
  const files = Object.fromEntries(entries.map(([path, bytes]) => [path.replace(`${NAME}/`, ''), strFromU8(bytes)]));
  expect(files['worker.ts']).toBe(code);
  expect(files['README.md']).toContain('npm start -- --only worker');
  const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(JSON.parse(files['package.json'])).toMatchObject({
    scripts: { start: 'node warren/run.js' },
    dependencies: { amqplib: devDependencies.amqplib },
  });

  const server = await listen(0);
  const project = unpack(files);
  try {
    const run = project.start(server.url);
    expect(await run.ended).toBe(0);
    expect(run.output()).toMatch(/café is open.*charged A-1004.*payments: 0 ready, 0 unacked/s);
  } finally {
    await project[Symbol.asyncDispose]();
    await server.close();
  }
});
