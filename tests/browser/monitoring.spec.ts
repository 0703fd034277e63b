import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { axeViolations } from './axe.ts';
import { openLab } from './lab.ts';
import { requestsOf, test } from './page.ts';

const LOOK_INSIDE = 'operating/look-inside/';

async function openDashboard(page) {
  const lab = await openLab(page, LOOK_INSIDE, 'pages');
  const dashboard = lab.part('dashboard');
  await lab.part('scrubber').press('End');
  await dashboard.scrollIntoViewIfNeeded();
  await expect(dashboard).toContainText('Refreshed 09:01:55');
  return { ...lab, dashboard, link: (name) => dashboard.getByRole('button', { name, exact: true }) };
}

test('the dashboard is fetched only when its tab is opened', async ({ page }) => {
  const fetched = requestsOf(page);
  const lab = await openLab(page, 'operating/alerts/', 'backlog');
  await lab.part('charts').scrollIntoViewIfNeeded();
  await lab.part('scrubber').press('End');
  expect(fetched(/dashboard\..*js/)).toEqual([]);
  await lab.tab('Dashboard').click();
  await expect(lab.part('dashboard')).toContainText('Global counts');
  expect(fetched(/dashboard\..*js/)).toHaveLength(1);
});

test('the dashboard leads to the hung consumer by keyboard, and follows the playhead', async ({ page }) => {
  const lab = await openDashboard(page);
  const { dashboard, link } = lab;
  await link('Queues and Streams').press('Enter');
  await link('Ready').press('Enter');
  await link('Ready').press('Enter');
  await expect(dashboard.locator('tbody td:first-child')).toHaveText(['packing', 'emails']);
  await dashboard.getByLabel('Filter').fill('MAIL');
  await expect(dashboard.locator('tbody td:first-child')).toHaveText(['emails']);
  await link('emails').press('Enter');
  await expect(dashboard.locator('.sections')).toBeFocused();
  await expect(dashboard).toContainText('message-ttl: 86400000');
  await dashboard.getByRole('row', { name: 'mailer B' }).getByRole('button').press('Enter');
  await expect(dashboard).toContainText('Consumer ack 0.00/s');
  await expect(dashboard.locator('dl')).toContainText(/User namemail-eu.*Unacked25/);

  await lab.root.getByLabel('As which user').fill('mail-eu');
  await page.keyboard.press('Enter');
  await expect(lab.met).toHaveCount(1);
  await lab.part('scrubber').press('Home');
  await expect(dashboard).toContainText('It does not exist at this moment');
});

for (const [width, colorScheme] of [
  [1440, 'dark'],
  [390, 'light'],
]) {
  test(`each page of the dashboard fits ${width} pixels and passes axe, ${colorScheme}`, async ({ page }) => {
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme });
    const { dashboard, link } = await openDashboard(page);
    const check = async () => {
      expect(await axeViolations(page, '#lab-pages .dashboard')).toEqual([]);
      const overflowing = (all) => all.filter((each) => each.scrollWidth > each.clientWidth).length;
      expect(await dashboard.locator('.scroller').evaluateAll(overflowing)).toBe(0);
    };
    await check();
    for (const name of ['Connections', 'Channels', 'Queues and Streams']) {
      await dashboard.locator('.pages').getByRole('button', { name }).click();
      await check();
      await dashboard.locator('tbody button').first().click();
      await expect(dashboard.locator('.section-heading')).toBeVisible();
      await check();
    }
    await expect(link('Queues and Streams')).toHaveAttribute('aria-current', 'page');
  });
}

test('a policy that is set with curl shows in the dashboard', async ({ page }) => {
  const lab = await openLab(page, LOOK_INSIDE, 'cap');
  await lab.run(readFileSync(`content/${LOOK_INSIDE}attempts/same-name/cap.sh`, 'utf8').trim());
  await expect(lab.met).toHaveCount(1);
  await lab.part('scrubber').press('End');
  await lab.part('dashboard').scrollIntoViewIfNeeded();
  await lab.button('Queues and Streams').click();
  await expect(lab.part('dashboard').locator('tbody [data-label="Ready"]').first()).toHaveText('20');
});

test('alerts: a mistake in the rule is named, and the right rule passes', async ({ page }) => {
  const lab = await openLab(page, 'operating/alerts/', 'backlog');
  const solution = readFileSync('content/operating/alerts/solution/backlog.yml', 'utf8');
  await lab.write(solution.replace('[2m]', ''));
  await lab.button('Check').click();
  await expect(lab.verdict).toContainText('expected type range vector in call to function "deriv"');
  await lab.write(solution);
  await lab.button('Check').click();
  await expect(lab.verdict).toContainText('five of them unseen');
  await expect(lab.part('download')).toBeHidden();
});
