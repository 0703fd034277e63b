// Draws a run's diagram at build time, so that it is in the page before any script has run.
import { parseHTML } from 'linkedom';
import type { LabText } from '../lab/manifest.ts';
import { digestOf } from '../lab/stage-tools.ts';
import { stageWords } from '../lab/words/stage.ts';
import type { Trace } from '../sim/trace.ts';
import { Choreography } from '../stage/choreography.ts';
import { ClusterBoard } from '../stage/cluster/board.ts';
import { graphOf } from '../stage/graph.ts';
import type { Direction } from '../stage/measures.ts';
import { rank } from '../stage/ranks.ts';
import { Stage, sceneAt } from '../stage/stage.ts';

export interface Drawing {
  direction: Direction;
  attributes: Record<string, string | null>;
  markup: string;
}

/** The stage as it opens, in both directions. `played` counts the events that have happened by then. */
export function drawStage(
  trace: Trace,
  units: LabText['units'],
  width: number,
): { drawings: Drawing[]; played: number } {
  const run = { trace, choreography: new Choreography(trace) };
  const scene = sceneAt(run, 0);
  const graph = graphOf(trace);
  const draw = (direction: Direction): Drawing => {
    const svg = parseHTML('<html></html>').document.createElementNS('http://www.w3.org/2000/svg', 'svg');
    const stage = new Stage(svg, stageWords(units), direction, width, { rank, Board: ClusterBoard });
    stage.draw(run, { time: 0, scene });
    const attributes = {
      viewBox: svg.getAttribute('viewBox'),
      style: svg.getAttribute('style'),
      'data-graph': digestOf(graph),
      'data-ranks': JSON.stringify(rank(graph, direction)),
    };
    return { direction, attributes, markup: svg.innerHTML };
  };
  return { drawings: [draw('across'), draw('down')], played: scene.played };
}
