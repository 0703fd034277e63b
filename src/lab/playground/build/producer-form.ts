import { USUAL } from '../../../playground/fresh.ts';
import { defined } from '../../../playground/lists.ts';
import { BOUNDS, type Draft, type Producer } from '../../../playground/sketch.ts';
import { namesIn } from '../../../playground/things.ts';
import { building as words } from '../../words/building.ts';
import { inherited, lifeOf, TIME, toCode } from './actor-fields.ts';
import type { Editing } from './editing.ts';
import { flagField, more, textField } from './fields.ts';
import { numberField } from './number-field.ts';
import { tableField } from './table-field.ts';

const RATE = {
  min: 0.001,
  max: 20_000,
  fractions: true,
  stops: [0.2, 0.5, 1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1_000],
};

export function producerForm(editing: Editing<Producer>): Node[] {
  const { item, playground } = editing;
  const draft = (): Draft => editing.item.message ?? USUAL.message;
  const redraft = (changes: { [Name in keyof Draft]?: Draft[Name] | undefined }) =>
    editing.set({ message: defined({ ...draft(), ...changes }) as Draft });
  const property = (name: 'messageId' | 'correlationId' | 'replyTo') =>
    textField(words[name], draft()[name] ?? '', (text) => redraft({ [name]: text || undefined }));
  const rate = item.every ? Number((1_000 / item.every).toPrecision(4)) : undefined;
  const rates = { ...RATE, unit: words.perSecond, placeholder: inherited(item) };
  const { priority, expiration, persistent = true } = draft();
  return [
    editing.nameField(),
    textField(words.exchange, item.exchange, (exchange) => editing.set({ exchange }), {
      suggested: namesIn(playground.sketch.exchanges, item.vhost),
      placeholder: words.defaultExchange,
    }),
    textField(words.keys, item.keys.join('\n'), (text) => editing.set({ keys: text.replace(/\n+$/, '').split('\n') }), {
      lines: 2,
      hint: words.keysHint,
    }),
    numberField(words.rate, rate, rates, (given) => editing.set({ every: given && 1_000 / given })),
    flagField(words.unevenRate, item.uneven ?? false, (uneven) => editing.set({ uneven })),
    textField(
      words.body,
      item.message?.body ?? '',
      (body) => (body === '' && item.role ? editing.set({ message: undefined }) : redraft({ body })),
      { hint: words.bodyHint, placeholder: inherited(item) },
    ),
    more(
      words.properties,
      flagField(words.persistent, persistent, (on) => redraft({ persistent: on }), words.persistentHint),
      numberField(words.priority, priority, { ...BOUNDS.priority, placeholder: words.none }, (given) =>
        redraft({ priority: given }),
      ),
      numberField(
        words.expiration,
        expiration === undefined ? undefined : Number(expiration),
        { ...TIME, placeholder: words.never },
        (given) => redraft({ expiration: given?.toString() }),
      ),
      ...(['messageId', 'correlationId', 'replyTo'] as const).map(property),
      tableField({
        title: words.headers,
        read: () => draft().headers ?? {},
        commit: (headers) => redraft({ headers }),
      }),
    ),
    more(
      words.more,
      numberField(words.count, item.count, { min: 1, max: 1_000_000, placeholder: words.noEnd }, (count) =>
        editing.set({ count }),
      ),
      flagField(words.confirms, item.confirms ?? false, (confirms) => editing.set({ confirms })),
      ...lifeOf(editing),
    ),
    toCode(editing),
  ];
}
