import { part } from './dom.ts';
import type { Described } from './stage-text.ts';

/** Wires the button that shows the stage as text. Call what it gives after each drawing. */
export function offerAsText(root: Element, redraw: () => void): (scene: Described) => void {
  const [toggle, list] = [part(root, 'as-text'), part(root, 'stage-text')];
  let describe: ((scene: Described) => void) | undefined;
  toggle.onclick = async () => {
    describe ??= (await import('./stage-text.ts')).describer(part(root, 'stage'), list);
    toggle.ariaExpanded = String(list.hidden);
    list.hidden = !list.hidden;
    redraw();
  };
  return (scene) => list.hidden || describe?.(scene);
}
