import { knownArguments } from '../../../../broker/index.ts';
import { withCode, withSettings } from '../../../playground/code.ts';
import { USUAL } from '../../../playground/fresh.ts';
import { defined } from '../../../playground/lists.ts';
import { queueTypeOf } from '../../../playground/refusals.ts';
import {
  type Actor,
  BOUNDS,
  type Consumer,
  type Draft,
  FATES,
  type Producer,
  type Program,
} from '../../../playground/sketch.ts';
import { named, namesIn } from '../../../playground/things.ts';
import { button, element } from '../../dom.ts';
import { building as words } from '../../words/building.ts';
import type { Editing } from './editing.ts';
import { choiceField, flagField, more, textField } from './fields.ts';
import { numberField } from './number-field.ts';
import { tableField } from './table-field.ts';

const RATE = {
  min: 0.001,
  max: 20_000,
  fractions: true,
  stops: [0.2, 0.5, 1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1_000],
};
const TIME = { min: 0, max: 86_400_000, unit: words.ms };
const WORK_STOPS = [0, 5, 20, 50, 100, 200, 300, 500, 700, 1_000, 2_000, 5_000];

const inherited = ({ role }: Actor): string | undefined => (role === undefined ? undefined : words.asInLesson);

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
      suggestions: namesIn(playground.sketch.exchanges, item.vhost),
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
      suggestions: namesIn(sketch.queues, item.vhost),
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

export function programForm(editing: Editing<Program>): Node[] {
  const { playground, item } = editing;
  const { was } = item;
  const back =
    was && button(words.backToSettings, () => playground.edit(withSettings(playground.sketch, editing.item, was)));
  const environment = (table: Record<string, unknown>) =>
    editing.set({
      env: Object.fromEntries(
        Object.entries(table).map(([name, value]) => [name, typeof value === 'number' ? value : String(value)]),
      ),
    });
  return [
    editing.nameField(),
    element(
      'div',
      { className: 'row' },
      button(words.editFile(item.file), () => playground.showTab('code'), 'primary'),
      ...(back ? [back] : []),
    ),
    ...lifeOf(editing),
    tableField({ title: words.environment, read: () => editing.item.env ?? {}, commit: environment }),
  ];
}

function lifeOf<Item extends Actor>(given: Editing<Item>): Node[] {
  const editing = given as unknown as Editing<Actor>;
  const { item } = editing;
  const { nodes, origin } = editing.playground.sketch;
  const fields = [
    numberField(words.startAt, item.startAt ?? 0, TIME, (startAt) => editing.set({ startAt })),
    numberField(words.restartAfter, item.restartAfter, { ...TIME, placeholder: words.never }, (restartAfter) =>
      editing.set({ restartAfter }),
    ),
  ];
  if (item.kind === 'program') return fields;
  const first = item.nodes?.[0] ?? nodes[0];
  const prefer = (node: string) => editing.set({ nodes: [node, ...nodes.filter((other) => other !== node)] });
  // Only a lesson has users with passwords.
  const login = (['user', 'password'] as const).map((name) =>
    textField(words[name], item[name] ?? '', (text) => editing.set({ [name]: text || undefined }), {
      placeholder: 'guest',
    }),
  );
  return [
    ...fields,
    ...(nodes.length > 1 ? [choiceField(words.node, first, nodes, prefer)] : []),
    ...(origin ? login : []),
  ];
}

function toCode<Item extends Producer | Consumer>(editing: Editing<Item>): HTMLElement {
  const { playground } = editing;
  const replace = (): void => {
    playground.edit(withCode(playground.sketch, editing.item));
    playground.showTab('code');
  };
  return element(
    'div',
    { className: 'row' },
    button(words.toCode, replace),
    element('span', { className: 'quiet' }, words.toCodeHint),
  );
}
