import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { drillNames } from '../../src/cli/drills.ts';
import { readLesson } from '../../src/cli/lessons.ts';
import { deal } from '../../src/lab/drill/work.ts';
import { openDrill } from './drill.ts';
import { reach } from './keyboard.ts';
import { PHONE, requestsOf, test } from './page.ts';

const DARK_PHONE = { ...PHONE, colorScheme: 'dark' };
const FROZEN = 'frozen-queue/?seed=0';
const TIMEOUT_PATCH = 'Deploy: Give the carrier five seconds to answer';

test('frozen-queue is played guided, by keyboard alone, from its alert to its debrief', async ({ page }) => {
  const drill = await openDrill(page, FROZEN);
  const use = async (control, key) => {
    await expect(control).toBeVisible();
    await reach(control, key);
    await drill.idle();
  };
  const followHints = async (offer) => {
    await use(drill.button('Hint 1/2'));
    await use(drill.button('Hint 2/2'));
    await use(drill.button(offer));
  };

  await expect(drill.part('alert-state')).toHaveText('Firing');
  await expect(drill.step).toHaveText('Observe');
  await followHints(/^Open Dashboard/);
  await expect(drill.part('found')).toContainText('Unacked is flat');
  await followHints(/^rabbitmqctl list_channels/);
  await page.keyboard.press('Enter');
  await expect(drill.step).toHaveText('Suspect');

  await use(drill.root.getByRole('radio').first(), 'Space');
  await use(drill.button('This is the cause'));
  await expect(drill.part('diagnosis')).toContainText('Not proven');
  await followHints(/^Open Threads/);
  await expect(drill.pane).toContainText(/carrier\.book\("A-\d+"\) for \d+ min/);
  await expect(drill.part('diagnosis')).toContainText('The evidence is against it. The queue would have no consumers');
  await use(drill.root.getByRole('radio').first(), 'ArrowDown');
  await page.keyboard.press('ArrowDown');
  await use(drill.button('This is the cause'));
  await expect(drill.step).toHaveText('Stop the harm');

  await use(drill.button(/^Restart /));
  await use(drill.button('Skip 1 min'));
  await expect(drill.part('alert-state')).toHaveText('Resolved');
  const before = await drill.part('now').textContent();
  await use(drill.button('Verify the fix'));
  await expect(drill.part('verdict')).toContainText('Orders are still stuck');
  await expect(drill.part('now')).toHaveText(before);

  await use(drill.root.getByRole('tab', { name: 'Threads' }), 'ArrowRight');
  for (const _ of ['Source', 'Patches']) await page.keyboard.press('ArrowRight');
  await use(drill.button(TIMEOUT_PATCH));
  await expect(drill.step).toHaveText('Verify');
  await expect(drill.root.locator('.stage')).toBeHidden();
  await use(drill.button('Verify the fix'));
  await expect(drill.part('debrief-title')).toBeFocused();
  await expect(drill.part('verdict')).toContainText('ran for 8 min, and the clock has moved on');
  await expect(drill.part('since')).toHaveText('9 min in');
  await expect(drill.part('report')).toContainText('not at work this time: the branch for collected orders');
  await expect(drill.figure('Orders lost')).toHaveText('0');
  await expect(drill.part('report')).toContainText(/fires at 09:0\d:\d\d, \d+ min.* before you were paged/);
  await use(drill.part('scrubber'), 'End');
  await expect(drill.root.locator('.stage svg[data-part]:visible')).toContainText('Ready 0');
  await expect(page.locator('a.done')).toContainText(readLesson('drills/frozen-queue').title);
  await drill.expectAccessible();
});

test('slower-with-more is fixed at the second try, and closes once its cause is proven too', async ({ page }) => {
  const drill = await openDrill(page, 'slower-with-more/?seed=0');
  const scale = async (replicas) => {
    await drill.root.getByLabel(/^Replicas of/).fill(String(replicas));
    await drill.press(/^Scale /);
  };
  await drill.tab('Dashboard');
  await drill.press('Channels');
  await expect(drill.part('found')).toContainText('The broker is keeping up');
  await drill.tab('Logs');
  await expect(drill.pane).toContainText(/reserved in \d{5,} ms/);
  await drill.tab('Patches');
  await drill.press('Deploy: Set the prefetch to 10');
  await drill.press('Verify the fix');
  await expect(drill.part('verdict')).toContainText('It cannot clear a rush');
  await scale(2);
  await drill.press('Verify the fix');
  await expect(drill.part('verdict')).toContainText('The fix holds');
  await expect(drill.part('debrief-title')).toBeHidden();
  await drill.name('too much of the database');
  await expect(drill.part('debrief-title')).toBeVisible();

  await drill.reload();
  await expect(drill.figure('Orders lost')).toHaveText('0');
  await expect(drill.part('notes').locator('li:not(.clue)')).toHaveText([
    /You named the cause/,
    /The fix passed/,
    /was scaled to 2/,
    /The fix failed/,
    /Set the prefetch to 10/,
    /You were paged/,
  ]);
  await expect(page.locator('a.done')).toHaveCount(1);
});

test('a purge costs its orders, and the exported debrief keeps what was typed as text', async ({ page }) => {
  const drill = await openDrill(page, FROZEN);
  const listing = await drill.run('rabbitmqctl -s list_queues name messages_ready');
  const [queue, ready] = (await listing.locator('pre').textContent()).split('\t');
  await drill.run(`rabbitmqctl purge_queue ${queue}`);
  await drill.run("echo '<img src=x> `a`'");
  await drill.press('Skip 10 min');
  await drill.press('Skip to the debrief');
  await expect(drill.figure('Orders lost')).toHaveText(ready);
  await expect(drill.figure('Alert cleared after')).toHaveText('Not yet');
  await expect(drill.part('report')).toContainText("You ran echo '<img src=x> `a`'");
  await expect(page.locator('a.done')).toHaveCount(0);
  await drill.press(/^A-\d+, lost$/);
  await expect(drill.part('story').locator('li').last()).toContainText('purge');

  const [download] = await Promise.all([page.waitForEvent('download'), drill.press('Export as Markdown')]);
  expect(download.suggestedFilename()).toBe('frozen-queue-0.md');
  const markdown = readFileSync(await download.path(), 'utf8');
  expect(markdown).toContain(`- Orders lost: **${ready}**`);
  expect(markdown).toContain("You ran ``echo '<img src=x> `a`'``");
  expect(markdown).toContain(`(<${page.url()}>)`);
});

test('the replay’s caption does not outstay its moment', async ({ page }) => {
  const drill = await openDrill(page, FROZEN);
  await drill.press('Skip to the debrief');
  await drill.press(/, the slowest$/);
  await expect(drill.part('caption')).not.toBeEmpty();
  await drill.part('scrubber').press('End');
  await expect(drill.part('caption')).toBeEmpty();
});

test('messages can be moved to a queue that was declared in the terminal', async ({ page }) => {
  const drill = await openDrill(page, FROZEN);
  await drill.root.getByText('Move messages').click();
  await drill.press('Move');
  await expect(drill.part('outcome')).toContainText('choose two different queues');
  await drill.run(`curl -u guest:guest -X PUT -d '{"durable":true}' localhost:15672/api/queues/%2F/aside`);
  await drill.part('move-to').selectOption('aside');
  await drill.part('move-count').fill('7');
  await drill.press('Move');
  await drill.press('Skip 1 min');
  await expect(await drill.run('rabbitmqctl list_queues name messages')).toContainText('aside\t7');
});

test('Monaco edits and deploys a service, and a roll-back brings the old source back', async ({ page }) => {
  const drill = await openDrill(page, FROZEN);
  await drill.tab('Source');
  await drill.part('sheets').click({ position: { x: 400, y: 60 } });
  const monaco = drill.root.locator('.monaco-editor.focused');
  await expect(monaco).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.insertText("console.log('a new release');\n");
  await drill.press('Deploy');
  await drill.press('Skip 1 min');
  await drill.tab('Logs');
  await drill.root.getByLabel('Filter').fill('NEW RELEASE');
  await expect(drill.pane.locator('.tail p')).toHaveCount(3);
  await drill.tab('Deploys');
  await expect(drill.pane.locator('ins').first()).toContainText('a new release');
  await drill.press('Roll back to v43');
  await drill.tab('Source');
  await expect(drill.pane).toContainText('This is v45');
  await expect(drill.pane.locator('.view-lines')).toContainText('import');
  await expect(drill.pane.locator('.view-lines')).not.toContainText('release');
});

test('work survives a reload and another seed, and starting over can be undone', async ({ page }) => {
  const drill = await openDrill(page, FROZEN);
  await drill.press('Hint 1/2');
  await drill.root.getByLabel(/^Replicas of/).fill('5');
  await drill.press(/^Scale /);
  await drill.press('Skip 10 min');
  const worked = async () => {
    await expect(drill.part('since')).toHaveText('10 min in');
    await expect(drill.part('fleet')).toContainText('5/5 up');
    await expect(drill.part('hints').locator('li')).toHaveCount(1);
  };
  await openDrill(page, 'frozen-queue/');
  await expect(page).toHaveURL(/seed=0$/);
  await worked();
  await drill.press('Start over');
  await expect(drill.part('since')).toHaveText('just paged');
  await drill.press('Undo start over');
  await worked();
  await openDrill(page, 'frozen-queue/?seed=1');
  await expect(drill.part('since')).toHaveText('just paged');
  await openDrill(page, FROZEN);
  await worked();
});

test('the clue that tells the cause is not spelt out until a suspect has been named', async ({ page }) => {
  const drill = await openDrill(page, FROZEN);
  await drill.tab('Threads');
  await expect(drill.part('case')).not.toContainText('carrier.book');
  await drill.name('never returns');
  await expect(drill.part('notes')).toContainText('carrier.book');
});

test('an unproven cause says how it would show, and a queue’s own page on the dashboard proves it', async ({
  page,
}) => {
  const drill = await openDrill(page, 'empty-after-restart/?seed=26');
  await drill.name('its messages were not persistent');
  await drill.tab('Dashboard');
  await drill.press('Queues and Streams');
  await expect(drill.part('diagnosis')).toContainText(/Not proven.*more messages than persistent ones/);
  await drill.press('picking');
  await expect(drill.part('diagnosis')).toContainText('Confirmed');
});

test('a bad seed and a record from a later release are each explained, and nothing is lost', async ({ page }) => {
  const drill = await openDrill(page, 'frozen-queue/?seed=<b>-1');
  await expect(drill.part('warning')).toContainText('“<b>-1” is not a seed');
  const record = ['warren:incident:drills/frozen-queue/0', '{"version":2}'];
  await page.evaluate((entry) => localStorage.setItem(...entry), record);
  await openDrill(page, FROZEN);
  await drill.press('Skip 1 min');
  await expect(drill.part('warning')).toContainText('It is left untouched');
  expect(await page.evaluate((key) => localStorage.getItem(key), record[0])).toBe(record[1]);
});

test('a drill that could not be fetched says so, and opens when tried again', async ({ page }) => {
  await page.route('**/cases/*', (route) => route.fulfill({ body: '' }), { times: 1 });
  await page.goto(`drills/${FROZEN}`);
  await expect(page.getByRole('alert')).toContainText('Warren itself failed');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.locator('[data-part="alert-state"]')).toHaveText('Firing');
});

test('the clock runs by itself, and the editor, the stage and the parsers are not fetched until wanted', async ({
  page,
}) => {
  const fetched = requestsOf(page);
  const drill = await openDrill(page, FROZEN, 'no-preference');
  await expect(drill.part('since')).toContainText('s in');
  await drill.press('Pause');
  await expect(drill.button('Run')).toBeVisible();
  expect(fetched(/monaco|\/replay\.|\/source\.|sandbox\/(engine|compiler|shell|drill-\w+-)/)).toEqual([]);
  await drill.press('Uncover the stage');
  await expect(drill.root.locator('.stage svg[data-part]:visible')).toContainText('Unacked 12');
  await expect(drill.part('report')).toBeHidden();
  expect(fetched(/\/replay\./)).toHaveLength(1);
  await drill.press('As text');
  await expect(drill.part('stage-text')).toContainText(/Queue .*Unacked 12/);

  const { promise: held, resolve: release } = Promise.withResolvers();
  await page.route('**/releases.*.js', (route) => held.then(() => route.continue()));
  await drill.root.getByRole('tab', { name: 'Patches' }).click();
  await expect(drill.pane.getByText('Loading…')).toBeVisible();
  release();
  await expect(drill.button(TIMEOUT_PATCH)).toBeVisible();
  await drill.idle();
  expect(fetched(/-parsers\.js/)).toHaveLength(1);
});

test('On call deals a drill by its seed, and shows nothing but the alert', async ({ page }) => {
  const seed = [...Array(1000).keys()].find((each) => deal(drillNames(), each) === 'frozen-queue');
  const alert = await (await openDrill(page, `frozen-queue/?seed=${seed}`)).part('pager').textContent();
  const drill = await openDrill(page, `on-call/?seed=${seed}`);
  const { title } = readLesson('drills/frozen-queue');
  await expect(drill.part('pager')).toHaveText(alert);
  await expect(page).toHaveTitle('On call | Warren');
  await expect(page).toHaveURL(new RegExp(`/on-call/\\?seed=${seed}$`));
  await drill.run('rabbitmqctl list_channels prefetch_count');
  await expect(drill.part('guide')).toBeHidden();
  await expect(drill.part('notes').locator('li')).toHaveText([/You were paged/]);
  await expect(drill.root).not.toContainText(title);
  await drill.press('Skip to the debrief');
  await expect(drill.part('debrief-title')).toContainText(title);
});

test.describe('on a phone', () => {
  test.use(DARK_PHONE);

  test('night-disconnects is played unguided, from its alert to its debrief', async ({ page }) => {
    const drill = await openDrill(page, 'night-disconnects/?seed=0');
    await drill.root.getByLabel('Guided').uncheck();
    await drill.tab('Logs');
    await expect(drill.pane).toContainText('ECONNRESET');
    await drill.run('rabbitmqctl list_connections name state timeout recv_oct send_oct');
    await drill.tab('Packets');
    await drill.root.getByLabel('Filter').last().fill('RST');
    await expect(drill.pane.locator('.tail p')).toHaveText([/got <- unseen RST/, /got <- unseen RST/]);
    await drill.name('forgets idle connections');
    await expect(drill.part('diagnosis')).toContainText('Confirmed');

    await drill.tab('Source');
    await drill.tab('.env');
    await drill.edit('HEARTBEAT=0', 'HEARTBEAT 30');
    await drill.press('Deploy');
    await expect(drill.pane.locator('.faulty')).toHaveText('HEARTBEAT 30');
    await drill.edit('HEARTBEAT 30', 'HEARTBEAT=30');
    await drill.press('Deploy');
    await drill.press('Verify the fix');
    await expect(drill.part('debrief-outcome')).toContainText('named the cause from its evidence, and your fix stood');
    await expect(drill.figure('Invoices lost')).toHaveText(/^[1-9]/);
    await drill.expectAccessible();
  });

  test('the replay of charged-twice fits the screen', async ({ page }) => {
    const drill = await openDrill(page, 'charged-twice/?seed=0');
    await drill.press('Skip to the debrief');
    await expect(drill.part('down')).toContainText('Ready');
    expect(await drill.root.locator('.scenery').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  });

  test('code that does not parse is refused, and a busy loop is taken back with its edit kept', async ({ page }) => {
    const drill = await openDrill(page, FROZEN);
    await drill.tab('Source');
    await drill.edit('const ch =', 'while (true) {\nconst ch =');
    await drill.press('Deploy');
    await expect(drill.part('outcome')).toContainText('Not deployed. Syntax error at worker.ts');
    await drill.edit('while (true) {', 'while (true) {}');
    await drill.reload();
    await drill.tab('Source');
    await drill.press('Deploy');
    await drill.press('Skip 1 min');
    await expect(drill.part('trouble')).toContainText('A busy loop was stopped');
    await drill.press('Take back my last step');
    await expect(drill.part('fleet')).toContainText('v43');
    await expect(drill.code).toHaveValue(/while \(true\)/);
    await drill.press('Discard edits');
    await expect(drill.code).not.toHaveValue(/while \(true\)/);
    await drill.press('Undo discard');
    await expect(drill.code).toHaveValue(/while \(true\)/);
    await drill.press('Skip 1 min');
    await expect(drill.part('since')).toHaveText('1 min in');
  });
});

async function openEveryTab(drill, check) {
  for (const name of await drill.part('evidence-tabs').getByRole('tab').allTextContents()) {
    await drill.tab(name);
    await expect(drill.pane).toContainText(/\w/);
    await check();
  }
  await drill.press('Skip to the debrief');
  await expect(drill.root.locator('.stage svg[data-part]:visible')).toContainText('Ready');
  await expect(drill.part('report')).not.toContainText(/\{\w+\}/);
  await check();
}

for (const [device, options] of Object.entries({ desktop: {}, phone: DARK_PHONE })) {
  test.describe(device, () => {
    test.use(options);
    test('among ten suspects, the button that names one is in view, and then so is the answer', async ({ page }) => {
      const drill = await openDrill(page, 'night-disconnects/?seed=4');
      await drill.run('rabbitmqctl list_connections name timeout');
      await drill.tab('Packets');
      await drill.part('cause').locator('summary').click();
      await drill.root.getByRole('radio').nth(2).check();
      await expect(drill.button('This is the cause')).toBeInViewport({ ratio: 1 });
      await drill.press('This is the cause');
      await expect(drill.part('diagnosis').getByText('The evidence is against it')).toBeInViewport({ ratio: 0.9 });
    });

    test('each tab of evidence fits the screen and passes axe', async ({ page }) => {
      test.slow();
      const drill = await openDrill(page, 'night-disconnects/?seed=1');
      await drill.press('Hint 1/2');
      await drill.part('cause').locator('summary').click();
      await drill.root.getByText('Move messages').click();
      await openEveryTab(drill, drill.expectAccessible);
    });
  });
}

for (const name of drillNames()) {
  test(`${name} opens on its alert, and shows all its evidence and its debrief`, async ({ page }) => {
    const drill = await openDrill(page, `${name}/?seed=1`);
    await expect(drill.part('alert-state')).toHaveText('Firing');
    await expect(drill.pane.locator('.lines path').first()).toHaveAttribute('d', /L/);
    await openEveryTab(drill, () => expect(drill.part('trouble')).toBeEmpty());
  });
}
