import { button, element, part, render } from '../dom.ts';
import { PROGRESS_EVENT } from '../storage.ts';
import { work as words } from '../words/your-work.ts';
import { allRecords, fieldOf, type Spare, sparesIn, swap } from './records.ts';
import type { Result } from './transfer.ts';

/** Exports and imports saved work, and offers the versions that were set aside. */
export class WorkElement extends HTMLElement {
  connectedCallback(): void {
    const input = part<HTMLInputElement>(this, 'file');
    part(this, 'export').onclick = () => this.#attempt(async () => (await import('./transfer.ts')).exportWork());
    part(this, 'import').onclick = () => input.click();
    input.onchange = async () => {
      const file = input.files?.[0];
      if (file) await this.#attempt(async () => (await import('./transfer.ts')).importWork(file));
      input.value = '';
      document.dispatchEvent(new Event(PROGRESS_EVENT));
    };
    addEventListener('storage', () => this.#attempt());
    void this.#attempt();
  }

  async #attempt(action?: () => Promise<Result>): Promise<void> {
    let result: Result | undefined;
    try {
      result = await action?.();
      const spares = sparesIn(allRecords());
      part(this, 'spares').hidden = spares.length === 0;
      part(this, 'spare-list').replaceChildren(...spares.map((spare) => this.#offer(spare)));
    } catch (error) {
      result = { ok: false, text: [error instanceof DOMException ? words.unavailable : String(error)] };
    }
    if (!result) return;
    const status = part(this, 'status');
    status.className = result.ok ? 'good' : 'bad';
    status.replaceChildren(...render(result.text));
  }

  #offer(spare: Spare): HTMLElement {
    const name = spare.of.replace(/^warren:\w+:/, '');
    const text = fieldOf(spare.content, 'text');
    const act = (label: string, change: () => void, done: string): HTMLElement =>
      button(label, async () => {
        await this.#attempt(async () => {
          change();
          return { ok: true, text: [done] };
        });
        part(this, 'status').focus();
      });
    return element(
      'details',
      {},
      element('summary', {}, spare.of.startsWith('warren:incident:') ? words.incident(name) : name),
      ...(typeof text === 'string' ? [element('pre', { tabIndex: 0 }, text)] : []),
      element(
        'div',
        { className: 'row' },
        act(words.use, () => swap(spare), words.swapped(name)),
        act(words.remove, () => localStorage.removeItem(spare.key), words.removed(name)),
      ),
    );
  }
}
