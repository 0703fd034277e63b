import { parseHTML } from 'linkedom';
import { stageWords } from '../../src/lab/words/stage.ts';
import { Choreography } from '../../src/stage/choreography.ts';
import { ClusterBoard } from '../../src/stage/cluster/board.ts';
import { graphOf } from '../../src/stage/graph.ts';
import { layOut } from '../../src/stage/layout.ts';
import { roomFor, roomForKeys } from '../../src/stage/measures.ts';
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

export const diagramOf = (trace, direction, width) =>
  layOut(graphOf(trace), direction, width, rank(graphOf(trace), direction));

/** With `snug`, the broker may reach into the empty room around a service, though never to the service itself. */
export function overlaps(diagram, { snug = false } = {}) {
  const boxes = [
    ...[...diagram.nodes.values()].map((node) => ({ ...node, ...roomFor(node, diagram.direction) })),
    ...[...diagram.edges.values()]
      .filter(({ rows }) => rows)
      .map((edge) => ({ id: edge.id, x: edge.label[0], y: edge.label[1], ...roomForKeys(edge) })),
  ];
  const touch = (a, b) =>
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 - 1 && Math.abs(a.y - b.y) < (a.height + b.height) / 2 - 1;
  const services = (snug ? [...diagram.nodes.values()] : boxes).filter(({ kind }) => kind === 'service');
  const outsiders = [...boxes.filter(({ kind }) => kind === 'actor'), ...services];
  return [
    ...boxes.flatMap((a, i) =>
      boxes
        .slice(i + 1)
        .filter((b) => touch(a, b))
        .map((b) => `${a.id} over ${b.id}`),
    ),
    ...outsiders.filter((box) => touch(box, diagram.broker)).map(({ id }) => `${id} inside the broker`),
  ];
}
