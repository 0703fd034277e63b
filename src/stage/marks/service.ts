import type { ServiceMode } from '../../sim/services/service.ts';
import { joinNodes, type Layer, offer } from '../draw.ts';
import type { Frame } from '../frame.ts';
import { shorten } from '../measures.ts';
import { set } from '../set.ts';

const RIM = 8;

export function drawServices(layer: Layer, frame: Frame): void {
  const { scene, trace, words } = frame;
  const modeOf = (name: string): ServiceMode => scene.modes.get(name) ?? 'normal';
  const marks = joinNodes(layer, frame, 'service', (entered) => {
    entered
      .append('path')
      .attr('class', 'shape')
      .attr('d', ({ width, height }) => {
        const arc = (sweep: number, dx: number): string => `a${width / 2},${RIM} 0 0 ${sweep} ${dx},0`;
        const top = `M${-width / 2},${RIM - height / 2}`;
        return `${top}${arc(1, width)}v${height - 2 * RIM}${arc(1, -width)}z${top}${arc(0, width)}`;
      });
    entered
      .append('text')
      .attr('class', 'name')
      .attr('y', -2)
      .text(({ name }) => shorten(name));
    entered.append('text').attr('class', 'note').attr('y', 14);
    const breakable = entered.filter(({ name }) => trace.services[name]?.breakable === true);
    offer(breakable, words, ({ name }) => ({ kind: 'service', name }));
  }).classed('broken', ({ name }) => modeOf(name) !== 'normal');
  set(marks.select('.note'), ({ name }) => {
    const mode = modeOf(name);
    if (mode !== 'normal') return { text: words.mode[mode] };
    return { text: words.served(trace.services[name]?.counts ?? '', scene.served.get(name) ?? 0) };
  });
}
