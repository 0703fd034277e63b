// The stage in sentences, for those who cannot see it. Loaded when first asked for.
import { type GraphEdge, type GraphNode, graphOf } from '../stage/graph.ts';
import type { Scene } from '../stage/scene.ts';
import { labelOfBinding } from '../stage/ways.ts';
import { element, write } from './dom.ts';
import { stageWords } from './words/stage.ts';
import { stageText as words } from './words/stage-text.ts';

export type Described = Pick<Scene, 'trace' | 'bindings'>;

const nameOf = ({ name }: GraphNode): string => name || stageWords().defaultExchange;

/** What is written on a mark, but for the numbers of single messages. */
const notesOn = (mark: Element, selector: string): string[] =>
  [...mark.querySelectorAll(selector)]
    .filter((text) => !text.closest('.chip, .bar'))
    .flatMap(({ textContent }) => textContent.trim() || []);

function wayOut(edge: GraphEdge, from: GraphNode, to: GraphNode, { bindings }: Described): string {
  const name = nameOf(to);
  if (from.kind === 'actor') return to.kind === 'service' ? words.calls(name) : words.publishes(name);
  if (from.kind === 'queue') return to.kind === 'actor' ? words.delivers(name) : words.deadLetters(name);
  if (edge.keys.length === 0) return words.routes(name);
  const keys = bindings.get(edge.id)?.map(labelOfBinding) ?? [];
  if (keys.length === 0) return '';
  const labels = keys.map((key) => key || '""');
  return keys.some(Boolean) ? words.routesBy(name, labels) : words.routes(name);
}

/** Gives a function that keeps `list` true to the drawing in `area`, of which it reads the labels. */
export function describer(area: Element, list: Element): (scene: Described) => void {
  return (scene) => {
    const { nodes, edges } = graphOf(scene.trace);
    const svg = [...area.querySelectorAll('svg[viewBox]')].find((each) => each.checkVisibility());
    if (!svg) return;
    const things = nodes.map((node) => {
      const mark = svg.querySelector(`[data-node="${CSS.escape(node.id)}"]`);
      const ways = edges
        .filter(({ from, guide }) => from === node.id && !guide)
        .map((edge) => wayOut(edge, node, nodes.find(({ id }) => id === edge.to) as GraphNode, scene));
      return (
        words.thing(node.kind, nameOf(node)) + words.state(mark ? notesOn(mark, 'text:not(.name)') : []) + ways.join('')
      );
    });
    const broker = [...svg.querySelectorAll('.broker > g')].map(
      (mark) => words.broker + words.state(notesOn(mark, 'text')),
    );
    const members = [...svg.querySelectorAll(`[data-target*='"kind":"node"']`)].map((mark) => {
      const [name, ...notes] = notesOn(mark, 'text');
      return notes.length > 0 ? name + words.state(notes) : `${name}`;
    });
    const lines = [...things, ...broker, ...members];
    while (list.children.length > lines.length) list.lastElementChild?.remove();
    for (const [i, line] of lines.entries()) write(list.children[i] ?? list.appendChild(element('li')), line);
  };
}
