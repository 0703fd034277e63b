import { knownArguments } from '../../../../broker/index.ts';
import { queueTypeOf } from '../../../playground/refusals.ts';
import { BOUNDS, type Consumer, FATES } from '../../../playground/sketch.ts';
import { named, namesIn } from '../../../playground/things.ts';
import { building as words } from '../../words/building.ts';
import { inherited, lifeOf, TIME, toCode } from './actor-fields.ts';
import type { Editing } from './editing.ts';
import { choiceField, flagField, more, textField } from './fields.ts';
import { numberField } from './number-field.ts';
import { tableField } from './table-field.ts';

const WORK_STOPS = [0, 5, 20, 50, 100, 200, 300, 500, 700, 1_000, 2_000, 5_000];

export function consumerForm(editing: Editing<Consumer>): Node[] {
  const { item, playground } = editing;
  const { sketch } = playground;
  const queue = named(sketch.queues, item.vhost, item.queue);
  const way = item.noAck ? 'auto' : (item.settle?.fate ?? (item.role ? 'lesson' : 'ack'));
  const ways = [...(item.role ? (['lesson'] as const) : []), ...FATES, 'auto'] as const;
  const settle = (to: typeof way) =>
    editing.reshape({
      noAck: to === 'auto',
      settle: to === 'auto' || to === 'lesson' ? undefined : { fate: to, nth: editing.item.settle?.nth ?? 1 },
    });
  const failing = item.settle && item.settle.fate !== 'ack' && !item.noAck ? item.settle : undefined;
  return [
    editing.nameField(),
    textField(words.queue, item.queue, (name) => editing.set({ queue: name }), {
      suggested: namesIn(sketch.queues, item.vhost),
    }),
    numberField(words.work, item.work, { ...TIME, stops: WORK_STOPS, placeholder: inherited(item) }, (work) =>
      editing.set({ work }),
    ),
    flagField(words.unevenWork, item.uneven ?? false, (uneven) => editing.set({ uneven })),
    choiceField(words.settle, way, ways, settle, { labelOf: (each) => words.ways[each] }),
    ...(failing
      ? [
          numberField(words.nth, failing.nth, { ...BOUNDS.nth, hint: words.nthHint }, (nth = 1) =>
            editing.set({ settle: { ...failing, nth } }),
          ),
        ]
      : []),
    numberField(words.prefetch, item.prefetch, { ...BOUNDS.prefetch, hint: words.prefetchHint }, (prefetch) =>
      editing.set({ prefetch }),
    ),
    numberField(words.consumers, item.consumers ?? 1, BOUNDS.consumers, (consumers) => editing.set({ consumers })),
    more(
      words.more,
      ...lifeOf(editing),
      tableField({
        title: words.arguments,
        read: () => editing.item.arguments ?? {},
        commit: (args) => editing.set({ arguments: args }),
        known: knownArguments.consumer(queue ? queueTypeOf(sketch, queue) : 'classic'),
      }),
    ),
    toCode(editing),
  ];
}
