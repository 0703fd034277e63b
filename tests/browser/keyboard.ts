import { expect } from '@playwright/test';

const MOST_STOPS = 200;

/** Tabs to a control, whichever way it lies, and presses a key on it. It fails if anything on the way traps the focus. */
export async function reach(control, key = 'Enter') {
  const { keyboard } = control.page();
  await expect(control).toBeAttached();
  const wayTo = (target) => {
    if (target === document.activeElement) return undefined;
    return target.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
      ? 'Shift+Tab'
      : 'Tab';
  };
  for (let stops = 0, way = await control.evaluate(wayTo); way; way = await control.evaluate(wayTo)) {
    expect(++stops, `Tab does not lead to ${control}`).toBeLessThan(MOST_STOPS);
    await keyboard.press(way);
  }
  await keyboard.press(key);
}
