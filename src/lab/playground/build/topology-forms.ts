import { knownArguments, type PlainTable, type QueueKind } from '../../../../broker/index.ts';
import { queueTypeOf } from '../../../playground/refusals.ts';
import type { Binding, Exchange, Policy, Queue, Vhost } from '../../../playground/sketch.ts';
import { named, namesIn } from '../../../playground/things.ts';
import { building as words } from '../../words/building.ts';
import { bindingsOf } from './bindings-list.ts';
import type { Editing } from './editing.ts';
import { choiceField, flagField, more, textField } from './fields.ts';
import { numberField } from './number-field.ts';
import { type Table, tableField } from './table-field.ts';

const PRIORITIES = { min: -(2 ** 31), max: 2 ** 31 };

function argumentsField<Item extends Binding | Exchange | Queue>(
  editing: Editing<Item>,
  table: Pick<Table, 'known' | 'omit'>,
): HTMLElement {
  return tableField({
    title: words.arguments,
    read: () => editing.item.arguments,
    commit: (args: PlainTable) => (editing as Editing<Queue>).set({ arguments: args }),
    exchanges: namesIn(editing.playground.sketch.exchanges, editing.item.vhost),
    ...table,
  });
}

export function exchangeForm(editing: Editing<Exchange>): Node[] {
  const { item } = editing;
  return [
    editing.nameField(),
    choiceField(words.type, item.type, knownArguments.exchangeTypes(), (type) => editing.reshape({ type }), {
      hint: words.exchangeTypes[item.type],
    }),
    bindingsOf(editing, 'exchanges'),
    argumentsField(editing, { known: knownArguments.exchange(item.type) }),
    more(
      words.more,
      flagField(words.durable, item.durable, (durable) => editing.set({ durable }), words.durableHint),
      flagField(
        words.autoDelete,
        item.autoDelete,
        (autoDelete) => editing.set({ autoDelete }),
        words.exchangeAutoDelete,
      ),
      flagField(words.internal, item.internal, (internal) => editing.set({ internal }), words.internalHint),
    ),
  ];
}

export function queueForm(editing: Editing<Queue>): Node[] {
  const { item, playground } = editing;
  const { nodes } = playground.sketch;
  const type = queueTypeOf(playground.sketch, item);
  const retype = (to: string) => editing.reshape({ arguments: { ...editing.item.arguments, 'x-queue-type': to } });
  return [
    editing.nameField(),
    choiceField<string>(words.type, type, knownArguments.queueTypes(), retype),
    ...(nodes.length > 1
      ? [choiceField(words.home, item.node ?? nodes[0], nodes, (node) => editing.set({ node }))]
      : []),
    argumentsField(editing, { known: knownArguments.queue(type), omit: ['x-queue-type'] }),
    bindingsOf(editing, 'queues'),
    more(
      words.more,
      flagField(words.durable, item.durable, (durable) => editing.set({ durable }), words.durableHint),
      flagField(words.autoDelete, item.autoDelete, (autoDelete) => editing.set({ autoDelete }), words.queueAutoDelete),
    ),
  ];
}

export function bindingForm(editing: Editing<Binding>): Node[] {
  const { vhost, source, key } = editing.item;
  const builtIn = /^amq\.(headers|match)$/.test(source) ? 'headers' : source.replace('amq.', '');
  const type = named(editing.playground.sketch.exchanges, vhost, source)?.type ?? builtIn;
  return [
    textField(words.bindingKey, key, (typed) => editing.set({ key: typed }), { hint: words.exchangeTypes[type] }),
    argumentsField(editing, { known: knownArguments.binding(type) }),
  ];
}

export function policyForm(editing: Editing<Policy>): Node[] {
  const { item, playground } = editing;
  return [
    editing.nameField(),
    textField(words.pattern, item.pattern, (pattern) => editing.set({ pattern }), { hint: words.patternHint }),
    choiceField<string>(words.applyTo, item.applyTo, knownArguments.policyTargets(), (to) =>
      editing.set({ applyTo: to as Policy['applyTo'] }),
    ),
    numberField(words.priority, item.priority, { ...PRIORITIES, hint: words.policyPriority }, (priority) =>
      editing.set({ priority }),
    ),
    tableField({
      title: words.definition,
      read: () => editing.item.definition,
      commit: (definition) => editing.set({ definition }),
      known: knownArguments.policy(item.operator),
      exchanges: namesIn(playground.sketch.exchanges, item.vhost),
    }),
    more(
      words.more,
      flagField(words.operator, item.operator, (operator) => editing.reshape({ operator }), words.operatorHint),
    ),
  ];
}

export function vhostForm(editing: Editing<Vhost>): Node[] {
  const { name, defaultQueueType = 'classic' } = editing.item;
  return [
    ...(name === '/' ? [] : [editing.nameField()]),
    choiceField<string>(words.defaultType, defaultQueueType, knownArguments.queueTypes(), (type) =>
      editing.set({ defaultQueueType: type as QueueKind }),
    ),
  ];
}
