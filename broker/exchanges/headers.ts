import type { Message } from '../message.ts';
import { erlangValue } from '../wire/erlang.ts';
import { preconditionFailed } from '../wire/errors.ts';
import { EMPTY_TABLE, type Field, type Table, textIn } from '../wire/table.ts';
import type { Binding } from './binding.ts';
import { FanoutMatcher } from './fanout.ts';
import type { Matcher, Miss } from './matcher.ts';

export const MATCH_MODES = ['all', 'any', 'all-with-x', 'any-with-x'];

export class HeadersMatcher extends FanoutMatcher implements Matcher {
  validate(binding: Binding): void {
    const mode = binding.arguments.get('x-match');
    if (!mode || MATCH_MODES.includes(mode.value as string)) return;
    throw preconditionFailed(
      mode.type === 'longstr'
        ? `Invalid x-match field value ${erlangValue(mode)}; expected all, any, all-with-x, or any-with-x`
        : `Invalid x-match field type ${mode.type} (value ${erlangValue(mode)}); expected longstr`,
    );
  }

  override match(message: Message): readonly Binding[] {
    const { headers = EMPTY_TABLE } = message.content.properties;
    return this.bindings.filter((binding) => !unmetHeaders(binding.arguments, headers));
  }

  explain(binding: Binding, message: Message): Miss | undefined {
    const unmet = unmetHeaders(binding.arguments, message.content.properties.headers ?? EMPTY_TABLE) ?? [];
    const [name] = unmet;
    return name === undefined ? undefined : { parts: unmet.length, characters: 0, mismatch: { kind: 'header', name } };
  }
}

/** Nothing if the headers match; otherwise the names that let them down. */
function unmetHeaders(wanted: Table, headers: Table): string[] | undefined {
  const mode = textIn(wanted, 'x-match') ?? 'all';
  const any = mode.startsWith('any');
  const unmet: string[] = [];
  for (const [name, field] of wanted) {
    if (name === 'x-match' || (name.startsWith('x-') && !mode.endsWith('with-x'))) continue;
    if (!satisfies(headers.get(name), field)) unmet.push(name);
    else if (any) return undefined;
  }
  return any || unmet.length > 0 ? unmet : undefined;
}

function satisfies(header: Field | undefined, wanted: Field): boolean {
  // A void in the binding asks only that the header be there.
  if (!header || wanted.type === 'void') return header !== undefined;
  // RabbitMQ turns a message's timestamps into milliseconds, and leaves the binding's as they are.
  if (header.type === 'timestamp') return String(BigInt(header.value) * 1000n) === erlangValue(wanted);
  if (header.type === wanted.type && typeof header.value !== 'object') return header.value === wanted.value;
  return erlangValue(header) === erlangValue(wanted);
}
