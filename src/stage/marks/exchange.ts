import type { Point } from '../curve.ts';
import { joinNodes, type Layer, translate } from '../draw.ts';
import type { Frame } from '../frame.ts';
import type { PlacedNode } from '../layout.ts';
import { CHIP, type Direction, DROP_DISTANCE, shorten } from '../measures.ts';
import { set } from '../set.ts';

const BEVEL = 17;

/** Where an exchange's dropped messages come to rest, from its middle: out of the way of its edges. */
export function dropOffset({ width, height, trayless }: PlacedNode, direction: Direction): Point {
  if (trayless[direction]) return [width / 2 - CHIP / 2, height / 2 + 2];
  return direction === 'across' ? [0, height / 2 + DROP_DISTANCE] : [width / 2 + DROP_DISTANCE + CHIP, -CHIP / 2];
}

function kindOf(name: string, { scene, words }: Frame): string | undefined {
  if (name === '') return words.byQueueName;
  // A type such as x-consistent-hash is too long for the shape, and its last word says enough.
  const kind = scene.exchanges.get(name)?.kind.split('-').at(-1);
  return kind ?? (name.startsWith('amq.') ? words.builtIn : undefined);
}

export function drawExchanges(layer: Layer, frame: Frame): void {
  const { scene, words, diagram } = frame;
  const hasTray = ({ trayless }: PlacedNode): boolean => !trayless[diagram.direction];
  const marks = joinNodes(layer, frame, 'exchange', (entered) => {
    entered
      .append('path')
      .attr('class', 'shape')
      .attr('d', ({ width, height }) => {
        const [x, y] = [width / 2, height / 2];
        return `M${-x},0L${BEVEL - x},${-y}H${x - BEVEL}L${x},0L${x - BEVEL},${y}H${BEVEL - x}Z`;
      });
    entered
      .append('text')
      .attr('class', 'name')
      .attr('y', -7)
      .text(({ name }) => shorten(name || words.defaultExchange));
    entered.append('text').attr('class', 'note kind').attr('y', 10);
    const tray = entered
      .filter(hasTray)
      .append('g')
      .attr('transform', (node) => translate(dropOffset(node, diagram.direction)));
    tray.append('text').attr('class', 'note alarm count').attr('y', 25);
    tray.append('text').attr('class', 'note reason').attr('y', 39);
  });
  marks.classed('absent', ({ name }) => kindOf(name, frame) === undefined);
  const countOf = ({ name }: PlacedNode): string => {
    const dropped = scene.dropped.get(name);
    return dropped ? words.dropped(dropped.count) : '';
  };
  // With no room for a tray, the count of drops takes the place of the type.
  const countInside = (node: PlacedNode): string => (hasTray(node) ? '' : countOf(node));
  set(marks.select('.kind'), (node) => ({
    class: countInside(node) ? 'note kind alarm' : 'note kind',
    text: countInside(node) || shorten(kindOf(node.name, frame) ?? words.noSuchExchange, 12),
  }));
  set(marks.select('.count'), (node) => ({ text: countOf(node) }));
  set(marks.select('.reason'), ({ name }) => ({ text: scene.dropped.has(name) ? words.noMatch : '' }));
}
