import type { Thing } from '../../playground/things.ts';
import { part } from '../dom.ts';

const GAP = 6;

type Action = 'edit' | 'connect' | 'strike' | 'remove';

/** The ring round the selected thing, and the buttons beside it. */
export class Handle {
  readonly #stage: HTMLElement;
  readonly #bar: HTMLElement;
  #mark: SVGElement | undefined;

  constructor(root: Element, actions: Record<Action, (mark: SVGElement) => void>) {
    this.#stage = part(root, 'stage');
    this.#bar = part(root, 'handle');
    for (const [name, act] of Object.entries(actions))
      part(this.#bar, name).onclick = () => this.#mark && act(this.#mark);
  }

  attach(mark: SVGElement | undefined, thing: Thing | undefined): void {
    const bar = this.#bar;
    this.#mark?.classList.remove('chosen');
    this.#mark = mark;
    bar.hidden = !mark;
    if (!mark) return;
    mark.classList.add('chosen');
    part(bar, 'connect').hidden =
      thing?.section === 'bindings' || (thing?.section === 'actors' && thing.item.kind === 'program');
    part(bar, 'strike').hidden = !mark.dataset.target;
    const [area, box] = [this.#stage.getBoundingClientRect(), mark.getBoundingClientRect()];
    const left = box.left + box.width / 2 - area.left - bar.offsetWidth / 2;
    const below = box.bottom - area.top + GAP;
    bar.style.left = `${Math.max(GAP, Math.min(left, area.width - bar.offsetWidth - GAP))}px`;
    const top = below + bar.offsetHeight < area.height ? below : box.top - area.top - bar.offsetHeight - GAP;
    bar.style.top = `${Math.max(0, Math.min(top, area.height - bar.offsetHeight))}px`;
  }

  focus(): void {
    part(this.#bar, 'edit').focus({ preventScroll: true });
  }
}
