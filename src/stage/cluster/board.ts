// The cluster node by node. Only a page whose lab has several nodes fetches this.
import type { Trace } from '../../sim/trace.ts';
import { centred, join, type Layer, translate } from '../draw.ts';
import type { Frame } from '../frame.ts';
import type { Diagram } from '../layout.ts';
import { noteWidth } from '../measures.ts';
import { set } from '../set.ts';
import { drawCards } from './card.ts';
import { drawCrossings, drawLinks } from './link.ts';
import { drawLines, drawLogs } from './log.ts';
import { type Plan, planBoard } from './plan.ts';

/** Back to front. */
const LAYERS = ['backing', 'cards', 'links', 'lines', 'logs', 'crossings'] as const;
const SWATCH = 11;

export class ClusterBoard {
  readonly #layers: Record<(typeof LAYERS)[number], Layer>;
  readonly #plan: Plan;

  /** It takes over what an earlier board drew in `layer`, so that the keyboard keeps its place across a fault. */
  constructor(layer: Layer, trace: Trace, diagram: Diagram, width: number) {
    const groups = join(layer, [...LAYERS], String, (entered) => entered.attr('class', String));
    const named = LAYERS.map((name) => [name, groups.filter((each) => each === name)]);
    this.#layers = Object.fromEntries(named);
    this.#plan = planBoard(trace, diagram, width);
  }

  get viewBox(): Diagram['viewBox'] {
    return this.#plan.viewBox;
  }

  /** What changes only with the scene. */
  drawState(frame: Frame): void {
    const [layers, plan] = [this.#layers, this.#plan];
    drawBacking(layers.backing, plan, frame);
    drawCards(layers.cards, plan, frame);
    drawLinks(layers.links, plan, frame);
    drawLines(layers.lines, plan, frame);
  }

  drawMotion(frame: Frame): void {
    drawLogs(this.#layers.logs, this.#plan, frame);
    drawCrossings(this.#layers.crossings, this.#plan, frame);
  }
}

function drawBacking(layer: Layer, { box, legend: [right, y] }: Plan, { words, scene, trace }: Frame): void {
  layer.selectChildren().remove();
  set(layer.append('rect'), () => ({ class: 'shape', ...centred(box), rx: 14, transform: translate([box.x, box.y]) }));
  layer
    .append('text')
    .attr('class', 'note start')
    .attr('x', box.x - box.width / 2 + 12)
    .attr('y', y)
    .text(words.cluster.caption);
  if (scene.cluster.replicas.size === 0 || trace.large) return;
  let x = right;
  for (const [style, text] of Object.entries(words.cluster.legend).reverse()) {
    x -= noteWidth(text) + SWATCH + 4;
    const key = layer
      .append('g')
      .attr('class', `cell ${style}`)
      .attr('transform', translate([x, y]));
    key
      .append('rect')
      .attr('y', -SWATCH / 2)
      .attr('width', SWATCH)
      .attr('height', SWATCH)
      .attr('rx', 3);
    key
      .append('text')
      .attr('class', 'note start')
      .attr('x', SWATCH + 4)
      .text(text);
    x -= 11;
  }
}
