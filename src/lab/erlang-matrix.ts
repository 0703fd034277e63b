import { supportOf } from '../ops/machine/erlang-matrix.ts';
import { part, render } from './dom.ts';
import { tellSupport } from './words/erlang-matrix.ts';

/** Fills the markup of ErlangMatrix.astro from its two fields. The build calls it too. */
export function drawSupport(root: Element): void {
  const typed = (name: string): string => part<HTMLInputElement>(root, name).value;
  const support = supportOf(typed('rabbitmq'), typed('erlang'));
  const range = 'oldest' in support ? support : undefined;
  for (const tile of part(root, 'releases').children) {
    const release = Number(tile.textContent);
    const inside =
      range && release >= Number.parseInt(range.oldest, 10) && release <= Number.parseInt(range.newest, 10);
    tile.className = `${inside ? 'inside' : ''} ${release === range?.release ? 'asked' : ''}`;
  }
  const said = part(root, 'conclusion');
  said.className = support.kind;
  said.replaceChildren(...render(tellSupport(support), root.ownerDocument));
}
