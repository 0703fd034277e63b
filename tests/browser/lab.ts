import { expect } from '@playwright/test';
import { buttonIn, enterIn } from './page.ts';

/** A lab, worked through its interface. */
export async function labOn(page, name) {
  const root = page.locator(`#lab-${name}`);
  await root.scrollIntoViewIfNeeded();
  await expect(root).toHaveAttribute('data-ready');
  const part = (id) => root.locator(`[data-part="${id}"]`);
  const button = (label) => buttonIn(root, label);
  /** Clicks something that makes a new run, and waits until the stage has that run. */
  const rerunWith = async (control) => {
    await root.evaluate((element) => element.removeAttribute('data-ready'));
    await control.click();
    await expect(root).toHaveAttribute('data-ready');
  };
  const lab = {
    root,
    part,
    button,
    stage: root.locator('.stage svg[data-part]:visible'),
    panel: part('panel'),
    verdict: part('verdict'),
    met: root.locator('.goals .met'),
    run: (text) => enterIn(root, text),
    tab: (label) => root.getByRole('tab', { name: label }),
    speed: (times) => root.getByLabel('Speed').selectOption(`${times}`),
    rerunBy: (label) => rerunWith(button(label)),
    choose: (option) => rerunWith(root.getByRole('radiogroup').getByText(option, { exact: true })),
    breakActor: async (actor, fault) => {
      await button(`${actor}: break it`).click();
      await lab.rerunBy(fault);
    },
    setKey: async (label, key) => {
      await root.getByRole('textbox', { name: label }).fill(key);
      await lab.rerunBy('Apply');
    },
    /** Steps until `mark` is on the stage. With motion off, each step is over at once and the mark stays put. */
    stepUntil: async (mark) => {
      await page.emulateMedia({ reducedMotion: 'reduce' });
      while (!(await mark.isVisible())) {
        const before = await part('scrubber').inputValue();
        await button('Step forward').click();
        await expect(part('scrubber')).not.toHaveValue(before);
      }
      await page.emulateMedia({ reducedMotion: null });
    },
    /** Plays until the playhead has moved, with no pointer. */
    playAMoment: async () => {
      await part('play').scrollIntoViewIfNeeded();
      await part('play').dispatchEvent('click');
      await expect(part('scrubber')).not.toHaveValue('0');
      await part('scrubber').press('Home');
    },
    /** Clicks the timeline a fraction of the way along. */
    scrub: async (fraction) => {
      const { width, height } = await part('scrubber').boundingBox();
      await part('scrubber').click({ position: { x: 1 + (width - 2) * fraction, y: height / 2 } });
    },
    /** Clicks into the code and waits for Monaco. */
    focusEditor: async () => {
      await part('sheets').click({ position: { x: 300, y: 60 } });
      await expect(root.locator('.monaco-editor.focused')).toBeVisible();
    },
    /** Replaces the open file by pasting. */
    write: async (code) => {
      await lab.focusEditor();
      await page.keyboard.press('ControlOrMeta+a');
      await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
      await page.evaluate((text) => navigator.clipboard.writeText(text), code);
      await page.keyboard.press('ControlOrMeta+v');
    },
  };
  return lab;
}

export async function openLab(page, path, name) {
  await page.goto(path);
  return labOn(page, name);
}
