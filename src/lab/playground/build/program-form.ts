import { withSettings } from '../../../playground/code.ts';
import type { Program } from '../../../playground/sketch.ts';
import { button, element } from '../../dom.ts';
import { building as words } from '../../words/building.ts';
import { lifeOf } from './actor-fields.ts';
import type { Editing } from './editing.ts';
import { tableField } from './table-field.ts';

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
