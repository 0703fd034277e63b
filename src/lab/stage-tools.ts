import { randomStream } from '../sim/random.ts';
import type { Trace } from '../sim/trace.ts';
import type { ClusterBoard } from '../stage/cluster/board.ts';
import type { Ranks } from '../stage/dagre.ts';
import { type Graph, graphOf } from '../stage/graph.ts';
import type { Direction } from '../stage/measures.ts';
import type { Tools } from '../stage/stage.ts';

/** Tells one graph from another in a few characters. */
export const digestOf = (graph: Graph): string => randomStream(JSON.stringify(graph))().toString(36);

/** Fetches each of the stage's tools when a run first needs it. The build has ranked the graph that it drew. */
export class StageTools implements Tools {
  Board?: typeof ClusterBoard;
  readonly #svgs: Record<Direction, SVGElement>;
  #rank: Tools['rank'] | undefined;
  #asked: { trace: Trace; fetching: Promise<unknown> | undefined } | undefined;

  constructor(svgs: Record<Direction, SVGElement>) {
    this.#svgs = svgs;
  }

  rank(graph: Graph, direction: Direction): Ranks {
    return this.#rank?.(graph, direction) ?? JSON.parse(this.#svgs[direction].dataset.ranks as string);
  }

  /** Gives nothing if all that the run needs is here. */
  fetchFor(trace: Trace): Promise<unknown> | undefined {
    if (this.#asked?.trace === trace) return this.#asked.fetching;
    const wanted: Promise<unknown>[] = [];
    if (!this.Board && trace.nodes.length > 1) wanted.push(this.#fetchBoard());
    if (!this.#rank && digestOf(graphOf(trace)) !== this.#svgs.across.dataset.graph) wanted.push(this.#fetchRank());
    const fetching = wanted.length > 0 ? Promise.all(wanted).then(() => (this.#asked = undefined)) : undefined;
    this.#asked = { trace, fetching };
    return fetching;
  }

  async #fetchBoard(): Promise<void> {
    this.Board = (await import('../stage/cluster/board.ts')).ClusterBoard;
  }

  async #fetchRank(): Promise<void> {
    this.#rank = (await import('../stage/ranks.ts')).rank;
  }
}
