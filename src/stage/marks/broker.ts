import { appendBox, join, type Layer, offer, translate } from '../draw.ts';
import type { Frame } from '../frame.ts';
import { set } from '../set.ts';

export function drawBroker(layer: Layer, { diagram, scene, trace, words }: Frame): void {
  const { broker, omitted } = diagram;
  const marks = join(
    layer,
    broker ? [broker] : [],
    () => 'broker',
    (entered) => {
      entered.attr('transform', ({ x, y }) => translate([x, y]));
      appendBox(entered, 14);
      offer(entered, words, () => ({ kind: 'broker' }));
      entered
        .append('text')
        .attr('class', 'note start')
        .attr('x', ({ width }) => 12 - width / 2)
        .attr('y', ({ height }) => 16 - height / 2);
      entered
        .append('text')
        .attr('class', 'note end alarm')
        .attr('x', ({ width }) => width / 2 - 12)
        .attr('y', ({ height }) => 16 - height / 2);
    },
  );
  const { nodes, anyRunning } = scene.cluster;
  const title = nodes.size > 1 ? words.cluster.title(nodes.size) : trace.nodes[0];
  const alarms = new Set([...nodes.values()].flatMap((node) => [...node.alarms]));
  set(marks.select('.alarm'), () => ({ text: anyRunning ? words.alarms([...alarms]) : words.stopped }));
  const notes = [title, omitted > 0 && words.omitted(omitted)];
  set(marks.classed('down', !anyRunning).select('text'), () => ({ text: notes.filter(Boolean).join(' · ') }));
}
