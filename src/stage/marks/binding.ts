import type { BindingRef } from '../../../broker/index.ts';
import type { Point } from '../curve.ts';
import { appendBox, join, type Layer, offer, translate } from '../draw.ts';
import type { Frame } from '../frame.ts';
import { KEYLESS_PILL, keyLabel, MOST_PILLS, PILL_HEIGHT, PILL_PITCH, pillWidth, type Size } from '../measures.ts';
import type { Scene } from '../scene.ts';
import { set } from '../set.ts';
import { labelOfBinding } from '../ways.ts';

interface Pill extends Size {
  id: string;
  at: Point;
  text: string;
  style: string;
  binding: BindingRef | undefined;
}

const isFanout = (exchange: string, { exchanges }: Scene): boolean =>
  exchange === 'amq.fanout' || exchanges.get(exchange)?.kind === 'fanout';

function pillsOf({ diagram, scene, words }: Frame): Pill[] {
  return [...diagram.edges.values()].flatMap(({ id, label: [x, y] }) => {
    const bindings = scene.bindings.get(id) ?? [];
    const rows = Math.min(bindings.length, MOST_PILLS);
    return bindings.slice(0, rows).map((binding, row): Pill => {
      const summary = row === MOST_PILLS - 1 && bindings.length > rows;
      const key = labelOfBinding(binding);
      const keyless = !summary && !key && isFanout(binding.source, scene);
      const text = summary ? words.more(bindings.length - row) : keyless ? words.everything : keyLabel(key);
      const at: Point = [x, y + (row - (rows - 1) / 2) * PILL_PITCH];
      const size = { width: keyless ? KEYLESS_PILL : pillWidth(text), height: PILL_HEIGHT };
      return {
        id: `${id} ${row} ${text} ${summary || JSON.stringify(binding)}`,
        at,
        text,
        style: keyless ? 'note' : 'code',
        binding: summary ? undefined : binding,
        ...size,
      };
    });
  });
}

export function drawBindings(layer: Layer, frame: Frame): void {
  const marks = join(
    layer,
    pillsOf(frame),
    ({ id }) => id,
    (entered) => {
      appendBox(entered, PILL_HEIGHT / 2);
      entered
        .append('text')
        .attr('class', ({ style }) => style)
        .text(({ text }) => text);
      const editable = entered.filter(({ binding }) => binding !== undefined);
      offer(editable, frame.words, ({ binding }) => ({ kind: 'binding', binding: binding as BindingRef }));
    },
  );
  set(marks, ({ at }) => ({ transform: translate(at) }));
}
