import { expect } from '@playwright/test';
import { wcagViolations } from './axe.ts';
import { openLab } from './lab.ts';
import { expectNoSidewaysScroll, PHONE, requestsOf, test } from './page.ts';

const USERS = 'installing/users-and-permissions/';

async function openTerminal(page, path, name) {
  const lab = await openLab(page, path, name);
  return {
    ...lab,
    line: lab.part('line'),
    idle: () => expect(lab.part('terminal')).not.toHaveClass(/busy/),
    entries: lab.part('log').locator('.entry'),
    finish: () => lab.part('scrubber').press('End'),
    rewind: () => lab.part('scrubber').press('Home'),
  };
}

test('the shell is fetched only when the terminal is reached for', async ({ page }) => {
  const fetched = requestsOf(page);
  const lab = await openTerminal(page, USERS, 'lockedOut');
  expect(fetched(/sandbox\/shell-/)).toEqual([]);
  await expect(await lab.run('rabbitmqctl list_users | grep ship')).toContainText('shipping\t[administrator]');
  expect(fetched(/sandbox\/shell-/)).toHaveLength(1);
});

test('a shell exercise can be finished by keyboard alone, and stays done', async ({ page }) => {
  const lab = await openTerminal(page, USERS, 'lockedOut');
  await lab.line.focus();
  const type = async (...keys) => {
    for (const key of keys) {
      if (/^[A-Z]/.test(key)) await page.keyboard.press(key);
      else await page.keyboard.type(key);
      await lab.idle();
    }
  };
  await type('sleep 1; grep -B1 localhost /var/log/rabbitmq/rabbit@mq1.l', 'Tab', 'Enter');
  await expect(lab.entries.last()).toContainText('10.0.0.37');
  await type('rabbitmqc', 'Tab', 'change_pa', 'Tab', 'bil', 'Tab', 'ledger-7');
  await expect(lab.line).toHaveValue('rabbitmqctl change_password billing ledger-7');
  await type('Enter', "rabbitmqctl set_permissions shipping '' '' '^parcels$'", 'Enter', 'sleep 2', 'Enter');
  await expect(lab.met).toHaveCount(2);

  await type('Shift+Tab', 'Shift+Tab', 'Shift+Tab');
  await expect(lab.root.getByRole('textbox', { name: 'From which IP address' })).toBeFocused();
  await type('10.0.0.11', 'Enter');
  await expect(lab.root.getByText('Not that.')).toBeVisible();
  await type('ControlOrMeta+a', ' 10.0.0.37 ', 'Enter');
  await expect(lab.met).toHaveCount(3);
  await page.reload();
  await expect(lab.met).toHaveCount(3);
});

test('the keys of a terminal work, and Tab can leave it', async ({ page }) => {
  const lab = await openTerminal(page, USERS, 'lockedOut');
  await lab.run('cd /etc');
  await expect(lab.part('prompt')).toHaveText('root@mq1:/etc#');
  await lab.run('echo \\');
  await expect(lab.line).toHaveValue('echo \\\n');
  await lab.line.pressSequentially('<b>two</b>');
  await lab.line.press('Control+c');
  await expect(lab.entries.last()).toContainText('<b>two</b>^C');

  await lab.line.fill('cat hos');
  await lab.line.press('Tab');
  await expect(lab.part('choices').getByRole('listitem')).toHaveText(['hostname', 'hosts']);
  await lab.line.press('ArrowUp');
  await expect(lab.line).toHaveValue('cd /etc');
  await lab.line.press('ArrowDown');
  await expect(lab.line).toHaveValue('cat host');

  await lab.line.press('Control+l');
  await expect(lab.entries).toHaveCount(0);
  await lab.line.press('Control+u');
  await lab.line.press('Tab');
  await expect(lab.button('Hint 1/3')).toBeFocused();
});

test('a change shows on the stage, and rewinds with it', async ({ page }) => {
  const lab = await openTerminal(page, 'operating/alarms/', 'trip');
  const change = await lab.run('sleep 2; rabbitmqctl set_vm_memory_high_watermark 0.001; sleep 1');
  await expect(lab.stage).toContainText('blocked');
  await expect(lab.met).toHaveCount(1);
  await expect(await lab.run('rabbitmqctl list_connections state')).toContainText('blocking');
  await expect(lab.met).toHaveCount(2);

  await lab.rewind();
  await expect(lab.stage).not.toContainText('blocked');
  await expect(change).toHaveAttribute('data-state', 'not yet run');
  await expect(await lab.run('rabbitmq-diagnostics check_local_alarms; echo code $?')).toContainText('code 0');
  await lab.run('rabbitmqctl add_vhost other');
  await expect(lab.entries.first()).toHaveAttribute('data-state', 'undone');
  await lab.finish();
  await expect(lab.stage).not.toContainText('blocked');
});

test('the editor saves only for a user who may, and keeps the text until then', async ({ page }) => {
  const lab = await openTerminal(page, USERS, 'lockedOut');
  const text = lab.part('file-text');
  await lab.run('sudo -u rabbitmq nano /etc/hosts');
  await expect(text).toBeFocused();
  await text.fill('127.0.0.1 edited');
  await text.press('Control+s');
  await expect(lab.part('file-problem')).toContainText('/etc/hosts: Permission denied');
  await lab.button('Discard changes').click();
  await expect(await lab.run('cat /etc/hosts')).not.toContainText('edited');

  await lab.run('vi /etc/hosts');
  await expect(text).toHaveValue('127.0.0.1 edited\n');
  await lab.button('Save and close').click();
  await expect(lab.line).toBeFocused();
  await expect(await lab.run('cat /etc/hosts')).toContainText('127.0.0.1 edited');
});

test('prose and hints offer commands, and the solution leaves the learner’s work alone', async ({ page }) => {
  const lab = await openTerminal(page, USERS, 'leastPrivilege');
  await page.getByRole('button', { name: 'rabbitmqctl help set_permissions' }).click();
  await expect(lab.line).toHaveValue('rabbitmqctl help set_permissions');
  await lab.button('Hint 1/3').click();
  await lab.button('Hint 2/3').click();
  await lab.part('hints').getByRole('button', { name: 'add_user checkout' }).click();
  await page.keyboard.press('Enter');
  await expect(lab.entries.last()).toContainText('Adding user "checkout"');

  await lab.button('Watch the solution').click();
  await expect(lab.button('Back to my work')).toBeVisible();
  await lab.finish();
  await expect(lab.part('remark')).toContainText('Orders flow');
  await expect(lab.met).toHaveCount(0);
  await lab.button('Back to my work').click();
  const users = () => lab.run('rabbitmqctl -s list_users | cut -f1 | sort | xargs');
  await expect((await users()).locator('pre')).toHaveText('checkout guest');

  await lab.button('Start over').click();
  await expect(lab.entries).toHaveCount(0);
  await lab.button('Undo start over').click();
  await expect((await users()).locator('pre')).toHaveText('checkout guest');
  await lab.button('Start over').click();
  await expect((await users()).locator('pre')).toHaveText('guest');
});

test('an endless loop is stopped, and the terminal works on', async ({ page }) => {
  const lab = await openTerminal(page, USERS, 'lockedOut');
  await lab.run('rabbitmqctl delete_user billing; while true; do :; done');
  await expect(lab.part('log')).toContainText('Stopped:');
  await expect(await lab.run('$ rabbitmqctl \\\r\n  list_users\r\n')).toContainText('billing');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('buttons stand in for the keys, and a used terminal passes axe', async ({ page }) => {
    const lab = await openTerminal(page, USERS, 'lockedOut');
    await lab.run('rabbitmqctl status; help');
    await lab.run('sleep 1');
    await lab.button('Earlier command').tap();
    await expect(lab.line).toHaveValue('sleep 1');
    await lab.line.fill('rabbitmqctl list_us');
    await lab.button('Tab').tap();
    await lab.part('choices').getByText('list_users', { exact: true }).tap();
    await expect(lab.line).toHaveValue('rabbitmqctl list_users ');
    await expect(lab.line).toBeFocused();

    await lab.rewind();
    await expectNoSidewaysScroll(page);
    expect(await wcagViolations(page, '#lab-lockedOut')).toEqual([]);
  });
});
