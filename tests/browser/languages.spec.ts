import { globSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { kept } from '../playground/files.ts';
import { openDrill } from './drill.ts';
import { labOn, openLab } from './lab.ts';
import { test } from './page.ts';
import { openPlayground, playgroundOn } from './playground.ts';

const LESSON = 'reliability/crash-mid-ack/';
const FILES = '**/*.{html,js,css,json}';

test('the English site has no Chinese but the name of the link to it', () => {
  const files = globSync(FILES, { cwd: 'dist' }).filter((file) => !file.startsWith('zh-cn'));
  // Monaco and the search box come with tables of other languages' characters and words.
  const ours = files.filter((file) => !/monaco|editor\.|\.worker|ui-core|^pagefind/.test(file));
  // A JavaScript parser has the range of Chinese characters among those that a name may use.
  const chinese = (file) => /[\u4e00-\u9fff]/.test(readFileSync(`dist/${file}`, 'utf8').replace(/>中文<|䶿一-ꒌ/g, ''));
  expect(ours.length).toBeGreaterThan(100);
  expect(ours.filter(chinese)).toEqual([]);
});

test('the Chinese site carries no English sentences', () => {
  const having = (cwd, sentence) =>
    globSync('_astro/*.js', { cwd }).filter((file) => readFileSync(`${cwd}/${file}`, 'utf8').includes(sentence));
  for (const sentence of ['Kill before next ack', 'published it to', 'Your phone is ringing', 'Type a command']) {
    expect(having('dist', sentence)).not.toEqual([]);
    expect(having('dist/zh-cn', sentence)).toEqual([]);
  }
});

test('a change of language keeps the page, the progress and the code', async ({ page }) => {
  const english = await openLab(page, `${LESSON}#in-production`, 'charge');
  await english.breakActor('worker', 'Kill before next ack');
  await english.scrub(1);
  await expect(english.met).toHaveCount(1);
  await english.focusEditor();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('// 我的代码');

  await page.getByRole('link', { name: '中文' }).click();
  await expect(page).toHaveURL(`zh-cn/${LESSON}#in-production`);
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
  await expect(page.locator('#in-production')).toHaveText('生产环境建议');
  const chinese = await labOn(page, 'charge');
  await expect(chinese.met).toHaveCount(1);
  await expect(chinese.part('sheets')).toContainText('// 我的代码');

  await chinese.scrub(1);
  await chinese.tab('事件').click();
  await expect(chinese.panel).toContainText('Broker 收到 ack');
  await chinese.button('检查').click();
  await expect(chinese.verdict).toContainText(/订单 \S+ .*两次.*worker 被杀掉/s);

  await page.getByRole('link', { name: 'English' }).press('Enter');
  await expect(page).toHaveURL(`${LESSON}#in-production`);
});

test('a change of language keeps a drill’s seed and clock', async ({ page }) => {
  const drill = await openDrill(page, 'hot-loop/?seed=7');
  await drill.press('Skip 1 min');
  const now = await drill.part('now').textContent();
  await page.getByRole('link', { name: '中文' }).click();
  await expect(page).toHaveURL('zh-cn/drills/hot-loop/?seed=7');
  await drill.idle();
  await expect(drill.part('now')).toHaveText(now);
  await expect(drill.part('alert-text')).toHaveText(/\p{sc=Han}/u);
});

test('a change of language keeps a playground link, and then its edited sketch', async ({ page }) => {
  const link = kept('sketch-link-1.txt');
  const english = await openPlayground(page, `playground/${link}`);
  await expect(english.part('name')).toHaveValue('Kept sample');
  await page.getByRole('link', { name: '中文' }).click();
  await expect(page).toHaveURL(`zh-cn/playground/${link}`);
  const chinese = await playgroundOn(page);
  await expect(chinese.part('name')).toHaveValue('Kept sample');

  await chinese.button('添加队列').click();
  // The address gives up the link once the edit is saved.
  await expect(page).toHaveURL('zh-cn/playground/');
  await page.getByRole('link', { name: 'English' }).click();
  await expect(page).toHaveURL('playground/');
  await expect(english.part('name')).toHaveValue('Kept sample');
  await expect(english.mark('queue:queue')).toBeVisible();
});

test('code is monospaced on a Chinese page', async ({ page }) => {
  await page.goto(`zh-cn/${LESSON}`);
  const [narrow, wide] = await page
    .locator('p code')
    .first()
    .evaluate((code) => {
      const context = document.createElement('canvas').getContext('2d');
      context.font = `16px ${getComputedStyle(code).fontFamily}`;
      return ['iiii', 'WWWW'].map((text) => context.measureText(text).width);
    });
  expect(narrow).toBe(wide);
});

test('search finds Chinese words in the middle of sentences, on Chinese pages alone', async ({ page }) => {
  await page.goto('zh-cn/reference/glossary/');
  await page.getByRole('button', { name: '搜索' }).click();
  const results = page.locator('.pagefind-ui__result-link');
  for (const [word, lesson] of [
    ['惰性队列', 'operating/alarms'],
    ['脑裂', 'operating/partitions'],
    ['杀毒', 'installing/windows'],
    ['预投票', 'operating/quorum-queues'],
    ['水位线', 'operating/alarms'],
    ['eaddrinuse', 'installing/will-not-start'],
  ]) {
    await page.locator('.pagefind-ui__search-input').fill(word);
    await expect(page.locator('.pagefind-ui__message')).toContainText(word);
    await expect(results.and(page.locator(`[href*="/zh-cn/${lesson}/"]`)).first()).toBeVisible();
    await expect(results.and(page.locator(':not([href*="/zh-cn/"])'))).toHaveCount(0);
  }
});
