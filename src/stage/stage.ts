import { type Selection, select } from 'd3-selection';
import type { Trace } from '../sim/trace.ts';
import { sceneAfter } from './checkpoints.ts';
import type { Choreography } from './choreography.ts';
import type { ClusterBoard } from './cluster/board.ts';
import type { Layer } from './draw.ts';
import type { Frame } from './frame.ts';
import { type Graph, graphOf } from './graph.ts';
import { type Diagram, layOut } from './layout.ts';
import { drawActors } from './marks/actor.ts';
import { drawBindings } from './marks/binding.ts';
import { drawBroker } from './marks/broker.ts';
import { drawEdges } from './marks/edge.ts';
import { drawExchanges } from './marks/exchange.ts';
import { drawFlights } from './marks/flight.ts';
import { drawQueues } from './marks/queue.ts';
import { drawResting } from './marks/resting.ts';
import { drawServices } from './marks/service.ts';
import type { Direction } from './measures.ts';
import type { rank } from './ranks.ts';
import type { Scene } from './scene.ts';
import type { StageWords } from './words.ts';

/** Back to front. */
const LAYERS = [
  'broker',
  'edges',
  'streams',
  'actors',
  'exchanges',
  'bindings',
  'queues',
  'services',
  'resting',
  'flights',
  'board',
] as const;

/** How much smaller or larger than designed text is drawn. A diagram too wide for that scrolls sideways. */
const ZOOM = { least: 0.8, most: 1.12 };

export interface TimedTrace {
  trace: Trace;
  choreography: Choreography;
}

export type Moment = Pick<Frame, 'time' | 'scene' | 'selected' | 'still' | 'standIns'>;

/** What a page fetches only when it must. Without `Board`, a cluster's nodes are not drawn. */
export interface Tools {
  rank: typeof rank;
  Board?: typeof ClusterBoard;
}

/** Draws a run at a moment into one SVG element, in the page or at build time. Drawing is a function of the moment. */
export class Stage {
  readonly #svg: Selection<SVGSVGElement, unknown, null, undefined>;
  readonly #words: StageWords;
  readonly #direction: Direction;
  readonly #width: number;
  readonly #tools: Tools;
  #board: ClusterBoard | undefined;
  #setting: { graph: string; diagram: Diagram; layers: Record<(typeof LAYERS)[number], Layer> } | undefined;
  #drawn: { trace: Trace; changes: number } | undefined;

  /** `width` is what a left-to-right diagram spreads to fill. */
  constructor(svg: SVGSVGElement, words: StageWords, direction: Direction, width: number, tools: Tools) {
    this.#tools = tools;
    this.#svg = select(svg);
    this.#words = words;
    this.#direction = direction;
    this.#width = width;
  }

  /** Returns whether the stage is crowded: whether any edge has more on it than can be followed. */
  draw({ trace, choreography }: TimedTrace, moment: Moment): boolean {
    const fresh = this.#drawn?.trace !== trace;
    const { diagram, layers } = fresh || !this.#setting ? this.#arrange(graphOf(trace)) : this.#setting;
    if (fresh) this.#frameAround(trace, diagram, layers.board);
    const frame: Frame = { ...moment, trace, diagram, choreography, words: this.#words };
    const { changes } = moment.scene;
    if (fresh || this.#drawn?.changes !== changes) {
      drawBroker(layers.broker, frame);
      drawEdges(layers.edges, frame);
      drawActors(layers.actors, frame);
      drawExchanges(layers.exchanges, frame);
      drawBindings(layers.bindings, frame);
      drawQueues(layers.queues, frame);
      drawServices(layers.services, frame);
      this.#board?.drawState(frame);
      this.#drawn = { trace, changes };
    }
    drawResting(layers.resting, frame);
    this.#board?.drawMotion(frame);
    return drawFlights(layers.streams, layers.flights, frame);
  }

  #frameAround(trace: Trace, diagram: Diagram, layer: Layer): void {
    const { Board } = this.#tools;
    this.#board = Board && trace.nodes.length > 1 ? new Board(layer, trace, diagram, this.#width) : undefined;
    if (!this.#board) layer.selectChildren().remove();
    const { viewBox } = this.#board ?? diagram;
    const [, , width, height] = viewBox;
    const { least, most } = ZOOM;
    const px = (length: number): string => `${Math.round(length)}px`;
    this.#svg
      .attr('viewBox', viewBox.join(' '))
      .attr('style', `min-width:${px(width * least)};min-height:${px(height * least)};max-width:${px(width * most)}`);
  }

  #arrange(graph: Graph) {
    const text = JSON.stringify(graph);
    if (this.#setting?.graph === text) return this.#setting;
    const diagram = layOut(graph, this.#direction, this.#width, this.#tools.rank(graph, this.#direction));
    const svg = this.#svg;
    svg.selectChildren().remove();
    const layers = Object.fromEntries(LAYERS.map((name) => [name, svg.append('g').attr('class', name)]));
    this.#setting = { graph: text, diagram, layers: layers as Record<(typeof LAYERS)[number], Layer> };
    return this.#setting;
  }
}

/** The scene at a stage time, carried on from `previous` where that is of the same trace and no later. */
export function sceneAt({ trace, choreography }: TimedTrace, time: number, previous?: Scene): Scene {
  return sceneAfter(trace, choreography.eventsBy(time), previous);
}
