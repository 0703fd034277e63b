import { withCode } from '../../../playground/code.ts';
import type { Actor, Consumer, Producer } from '../../../playground/sketch.ts';
import { button, element } from '../../dom.ts';
import { building as words } from '../../words/building.ts';
import type { Editing } from './editing.ts';
import { choiceField, textField } from './fields.ts';
import { numberField } from './number-field.ts';

export const TIME = { min: 0, max: 86_400_000, unit: words.ms };

export const inherited = ({ role }: Actor): string | undefined => (role === undefined ? undefined : words.asInLesson);

export function lifeOf<Item extends Actor>(given: Editing<Item>): Node[] {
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

export function toCode<Item extends Producer | Consumer>(editing: Editing<Item>): HTMLElement {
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
