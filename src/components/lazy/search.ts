/** Starlight makes one of these as soon as the page is idle. It makes the real one when someone reaches for search. */
export class PagefindUI {
  constructor(options: object) {
    const search = document.querySelector('site-search') as HTMLElement;
    const dialog = search.querySelector('dialog') as HTMLDialogElement;
    const waiting = new AbortController();
    const start = async (): Promise<void> => {
      waiting.abort();
      // @ts-expect-error The package has no types.
      const [real] = await Promise.all([import('@pagefind/default-ui'), import('./search.css')]);
      new real.PagefindUI(options);
      if (dialog.open) dialog.querySelector('input')?.focus();
    };
    for (const type of ['pointerover', 'focusin']) search.addEventListener(type, start, { signal: waiting.signal });
    if (dialog.open) void start();
  }
}
