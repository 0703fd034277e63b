// Playwright drives only a Firefox of its own, so the stock one is driven over WebDriver BiDi.

import { expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findFirefox } from '../../scripts/system.ts';
import { readSolution, readStarter } from '../../src/cli/lessons.ts';
import { TRIALS, traceOf } from '../support/engine-trials.ts';
import { exposeRunner } from '../support/page-runner.ts';
import { test } from './page.ts';

const LESSON = 'reliability/crash-mid-ack';
const MODIFIER = process.platform === 'darwin' ? 'Meta' : 'Control';

const verdictOf = async (files) => JSON.stringify(await runner.check(lab, await runner.compile(files)));

test('Firefox gives the traces and verdicts that Chromium does, and an exercise can be finished in it', async ({
  page: chromium,
  baseURL,
}) => {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error('Install Firefox, or name its program in FIREFOX.');
  await using browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 0 });
  const firefox = await browser.newPage();
  firefox.setDefaultTimeout(0);
  await firefox.setViewport({ width: 1440, height: 900 });
  for (const page of [firefox, chromium]) {
    await page.goto(`${baseURL}${LESSON}/`);
    await exposeRunner(page);
  }
  const expectAlike = async (what, task, input) =>
    expect(JSON.parse(await firefox.evaluate(task, input)), what).toEqual(
      JSON.parse(await chromium.evaluate(task, input)),
    );
  for (const [name, trial] of Object.entries(TRIALS)) await expectAlike(name, traceOf, trial);
  for (const files of [readStarter(LESSON), readSolution(LESSON)])
    await expectAlike('verdict', verdictOf, { 'worker.ts': files['worker.ts'] });

  // Not before now, since Firefox lists the trials' unhandled rejections although the engine has dealt with them.
  const errors = [];
  firefox.on('pageerror', (error) => errors.push(error.message));
  await firefox.reload();
  const within = (selector) => firefox.locator(`#lab-charge ${selector}`);
  const shows = (selector, text) =>
    expect.poll(() => firefox.$eval(`#lab-charge ${selector}`, (found) => found.textContent)).toContain(text);
  await within('[data-part="check"]').click();
  await shows('[data-part="verdict"]', 'Order A-1001 was charged twice');
  await within('[data-part="sheets"]').click();
  await within('.monaco-editor.focused').wait();
  await firefox.evaluate((text) => navigator.clipboard.writeText(text), readSolution(LESSON)['worker.ts']);
  await firefox.keyboard.down(MODIFIER);
  await firefox.keyboard.type('av');
  await firefox.keyboard.up(MODIFIER);
  await within('[data-part="check"]').click();
  await shows('[data-part="verdict"]', 'None went wrong');
  await within('[data-part="run"]').click();
  await shows('[data-part="panel"]', 'subscribed to payments');
  expect(errors).toEqual([]);
});
