import { expect } from '@playwright/test';
import { axeViolations } from './axe.ts';
import { enterIn, expectNoSidewaysScroll } from './page.ts';

/** A drill, worked through its interface. With motion off it opens paused, so time passes only when a test says so. */
export async function openDrill(page, path, reducedMotion = 'reduce') {
  await page.emulateMedia({ reducedMotion });
  await page.goto(`drills/${path}`);
  const root = page.locator('warren-drill');
  const part = (name) => root.locator(`[data-part="${name}"]`);
  const button = (name) => root.getByRole('button', { name, exact: true });
  const idle = () => expect(root.locator('[data-part="shift"][data-ready][data-attempts="0"]')).toBeAttached();
  const pane = root.locator('[data-pane]:visible');
  const drill = {
    root,
    part,
    button,
    idle,
    pane,
    step: part('steps').locator('[aria-current]'),
    code: pane.locator('.sheet:visible textarea'),
    figure: (label) => part('figures').locator('div', { hasText: label }).locator('dd'),
    async press(name) {
      await button(name).click();
      await idle();
    },
    async tab(name) {
      await root.getByRole('tab', { name, exact: true }).click();
      await idle();
    },
    /** Gives what the line printed. */
    async run(line) {
      await drill.tab('Terminal');
      const entry = await enterIn(root, line);
      await idle();
      return entry;
    },
    async name(suspect) {
      if (!(await part('naming').isVisible())) await part('cause').locator('summary').click();
      await root.getByRole('radio', { name: suspect }).check();
      await drill.press('This is the cause');
    },
    /** For a touch screen, where the editor stays a text area. */
    async edit(find, replace) {
      const text = await drill.code.inputValue();
      expect(text).toContain(find);
      await drill.code.fill(text.replace(find, replace));
    },
    async reload() {
      await page.reload();
      await idle();
    },
    async expectAccessible() {
      await expectNoSidewaysScroll(page);
      expect(await axeViolations(page, 'warren-drill')).toEqual([]);
    },
  };
  await idle();
  return drill;
}
