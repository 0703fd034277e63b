// What lab.bench.ts does inside a lesson's page. Each time is in milliseconds.
const FULL_VERDICT = '[data-part="verdict"]:not([aria-busy]) .title';

const find = (lab: string, selector: string): HTMLElement | null =>
  document.querySelector(`#lab-${lab}:is(${selector}), #lab-${lab} :is(${selector})`);

function timeUntil(lab: string, selector: string, act: () => void): Promise<number> {
  const start = performance.now();
  act();
  return new Promise((resolve) => {
    const look = (): void => void (find(lab, selector) && resolve(performance.now() - start));
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true });
    look();
  });
}

const press = (lab: string, button: string, until: string): Promise<number> =>
  timeUntil(lab, until, () => find(lab, `[data-part="${button}"]`)?.click());

export const actions = {
  save(lesson: string, files: Record<string, string>): void {
    if (window !== top) return;
    for (const [file, text] of Object.entries(files))
      localStorage.setItem(`warren:code:${lesson}/${file}`, JSON.stringify({ version: 1, text }));
  },
  scrollTo: (lab: string) => timeUntil(lab, '[data-ready]', () => find(lab, 'warren-lab')?.scrollIntoView()),
  textOf: (lab: string, selector: string) => find(lab, selector)?.textContent,

  /** As a learner does: the pointer rests on the code before Check is pressed. */
  async check(lab: string, rest: number, until: string = FULL_VERDICT): Promise<number> {
    find(lab, '[data-part="sheets"]')?.dispatchEvent(new PointerEvent('pointerenter'));
    await new Promise((rested) => setTimeout(rested, rest));
    return press(lab, 'check', until);
  },
  run(lab: string, code: string): Promise<number> {
    const editor = find(lab, '[data-part="sheets"] textarea') as HTMLTextAreaElement;
    editor.value = code;
    editor.dispatchEvent(new InputEvent('input', { bubbles: true }));
    return press(lab, 'run', FULL_VERDICT);
  },
};
