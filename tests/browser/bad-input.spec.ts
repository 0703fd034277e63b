import { createServer } from 'node:http';
import { expect, test as plainTest } from '@playwright/test';
import { CONNECT } from '../support/engine-trials.ts';
import { labOn, openLab } from './lab.ts';
import { test } from './page.ts';

const CRASH = 'reliability/crash-mid-ack/';
const MARKUP = '<img src=x onerror=alert(1)>';

for (const [what, code, complaint, marked] of [
  ['a syntax error', '\nconst a = (;', 'Syntax error at worker.ts line 2', true],
  ['a throw', '\n\nthrow new Error("no luck");', /crashed at worker.ts line 3.*Error: no luck/, true],
  ['an unhandled rejection', '\nPromise.reject(new Error("late"));', /crashed at worker.ts line 2.*Error: late/, true],
  ['a busy loop', '\nwhile (true) {}', 'A busy loop was stopped at worker.ts line 2', true],
  ['a runaway regular expression', '/^(a+)+$/.test("a".repeat(60) + "!");', 'A busy loop was stopped', false],
  ['endless logging', 'for (;;) console.log("again");', 'at most 10,000 lines', true],
  [
    'endless publishing',
    `${CONNECT}\nfor (;;) ch.sendToQueue('payments', Buffer.from('m'));`,
    'at most 10,000 messages',
    true,
  ],
]) {
  test(`${what} is reported, the code is kept, and the lab still works`, async ({ page }) => {
    let lab = await openLab(page, CRASH, 'charge');
    await lab.write(code);
    await lab.button('Run').click();
    await expect(lab.verdict).toContainText(complaint);
    await expect(lab.root.locator('.view-overlays .faulty')).toHaveCount(marked ? 1 : 0);

    await page.reload();
    await expect(page.getByLabel('Code of worker.ts')).toHaveValue(code);
    await page.getByRole('button', { name: 'Reset' }).click();
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    lab = await labOn(page, 'charge');
    await expect(lab.panel).toContainText('worker subscribed to payments');
  });
}

// The policy's refusals are console errors, and are expected here.
plainTest('learner code reaches no network, storage or DOM', async ({ page }) => {
  const hits = [];
  const server = createServer((request, response) => response.end(hits.push(request.url) && ''));
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const url = `http://127.0.0.1:${server.address().port}`;

  const lab = await openLab(page, CRASH, 'charge');
  const names =
    'fetch XMLHttpRequest WebSocket EventSource importScripts Worker navigator indexedDB caches localStorage document window postMessage';
  await lab.write(`
    console.log('found:', '${names}'.split(' ').filter((name) => name in globalThis));
    eval('import("${url}/import")').catch(() => {});`);
  await lab.button('Run').click();
  await expect(lab.panel).toContainText('found: []');

  // With the globals left alone, the frame's origin and policy must still refuse it all.
  const frame = page.frames().find((candidate) => candidate !== page.mainFrame());
  const outcomes = await frame.evaluate(async (target) => {
    const probe = `Promise.allSettled([
      fetch('${target}/fetch', { mode: 'no-cors' }),
      (async () => importScripts('${target}/script'))(),
      (async () => indexedDB.open('x'))(),
    ]).then((all) => postMessage(all.map(({ status }) => status)))`;
    const worker = new Worker(URL.createObjectURL(new Blob([probe])));
    const { data } = await new Promise((done) => worker.addEventListener('message', done));
    return [...data, origin];
  }, url);
  server.close();
  expect(outcomes).toEqual(['rejected', 'rejected', 'rejected', 'null']);
  expect(hits).toEqual([]);
});

test('markup in a key, a name, a body or a log line shows as text', async ({ page }) => {
  const typo = await openLab(page, 'routing/break-a-routing-key/', 'typo');
  await typo.button('checkout: break it').click();
  await typo.root.getByRole('textbox', { name: 'Routing key' }).fill('键'.repeat(86));
  await typo.button('Apply').click();
  await expect(typo.part('menu')).toContainText('at most 255 bytes, and this one has 258');
  await typo.setKey('Routing key', MARKUP);
  await expect(typo.panel).toContainText(`Dropped: ${MARKUP} matched no binding`);

  const logs = await labOn(page, 'logs');
  await logs.write(`${CONNECT} const text = '${MARKUP}';
    await ch.assertQueue(text); await ch.bindQueue(text, 'logs', text);
    ch.publish('logs', text, Buffer.from(text)); console.log(text); setTimeout(() => { throw new Error(text); }, 50);`);
  await logs.button('Run').click();
  await expect(logs.verdict).toContainText(MARKUP);
  await expect(logs.panel).toContainText(`setup ${MARKUP}`);
  await logs.scrub(1);
  await logs.button('Message 1: read its story').click();
  await expect(logs.panel).toContainText(`Body ${MARKUP}`);
  await expect(page.locator('warren-lab img')).toHaveCount(0);
});

test('work saved in format 1 opens', async ({ page }) => {
  await page.addInitScript(() => {
    if (window !== top) return;
    localStorage.setItem('warren:code:reliability/crash-mid-ack/worker.ts', '{"version":1,"text":"// saved"}');
    localStorage.setItem('warren:progress:reliability/crash-mid-ack/charge', '{"version":1,"goals":["kill","find"]}');
  });
  const lab = await openLab(page, CRASH, 'charge');
  await expect(lab.root.getByLabel('Code of worker.ts')).toHaveValue('// saved');
  await expect(lab.met).toHaveCount(2);
});

test('work saved by a later release is not written over', async ({ page }) => {
  const [key, record] = ['warren:code:reliability/crash-mid-ack/worker.ts', '{"version":2,"files":[]}'];
  await page.goto(CRASH);
  await page.evaluate((item) => localStorage.setItem(...item), [key, record]);
  const lab = await openLab(page, CRASH, 'charge');
  await lab.write('// new');
  await expect(lab.part('warning')).toContainText('cannot read');
  expect(await page.evaluate((name) => localStorage.getItem(name), key)).toBe(record);
});

test('full storage is reported, and the lesson still runs', async ({ page }) => {
  const lab = await openLab(page, CRASH, 'charge');
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await lab.breakActor('worker', 'Kill before next ack');
  await expect(lab.met).toHaveCount(1);
  await expect(lab.part('warning')).toContainText('not letting the page save');
});
