import { parseHTML } from 'linkedom';
import { stageWords } from '../../src/lab/words/stage.ts';
import { Choreography } from '../../src/stage/choreography.ts';
import { ClusterBoard } from '../../src/stage/cluster/board.ts';
import { rank } from '../../src/stage/ranks.ts';
import { Stage, sceneAt } from '../../src/stage/stage.ts';

/** Returns a function that draws the trace at a stage time, on one SVG element, and gives the element. */
export function stageOf(trace, direction = 'across', still = false) {
  const svg = parseHTML('<html></html>').document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  const run = { trace, choreography: new Choreography(trace) };
  const stage = new Stage(svg, stageWords(), direction, 1000, { rank, Board: ClusterBoard });
  let scene = sceneAt(run, 0);
  const draw = (time) => {
    scene = sceneAt(run, time, scene);
    stage.draw(run, { time, scene, still });
    return svg;
  };
  return { draw, ...run };
}

export const texts = (svg, selector) => [...svg.querySelectorAll(selector)].map((node) => node.textContent);
