import { AmqpError, erlangBinary, PatternError, type PolicySpec, Unavailable } from '../../../../broker/index.ts';
import { isRecord, isTooDeep, TOO_DEEP } from '../../json.ts';
import { notModelled } from '../../output.ts';
import { inKeyOrder } from '../../rows.ts';
import { validationFailed } from '../../settings.ts';
import type { Call, Command, Commands } from '../command.ts';
import { error } from '../failures.ts';
import { requireVhost } from './vhosts.ts';

export function parseDefinition(text: string): PolicySpec['definition'] {
  let definition: unknown;
  if (isTooDeep(text)) throw notModelled(TOO_DEEP);
  try {
    definition = JSON.parse(text);
  } catch {
    const parts = ['Could not parse JSON document: {error,', '{failed_to_decode_json,', `${erlangBinary(text)}}}`];
    const indented = parts.map((part, i) => part.padStart(i && part.length + 31 + 4 * i));
    throw error(parts.join('').length < 79 ? parts.join('') : indented.join('\n'));
  }
  if (!isRecord(definition)) throw error(`{:badmap, ${JSON.stringify(definition)}}`);
  return definition as PolicySpec['definition'];
}

function commands(operator: boolean): [set: Command, clear: Command, list: Command] {
  const kind = operator ? 'operator policy' : 'policy';
  const listed = ({ list, vhost }: Call) => list.policies(vhost, { operator });
  return [
    {
      takes: 'policy word word',
      banner: ({ args: [name, pattern, definition], flags: { priority = 0 }, vhost }) =>
        `Setting ${kind}${operator ? ' override' : ''} "${name}" for pattern "${pattern}" to "${definition}" with priority "${priority}" for vhost "${vhost}" ...`,
      run(call) {
        const {
          site,
          args: [name, pattern, text],
          flags,
          node,
        } = call;
        const [priority, applyTo] = [Number(flags.priority ?? 0), flags['apply-to'] as PolicySpec['applyTo']];
        const policy = { name, pattern, definition: parseDefinition(text), priority, applyTo, operator };
        try {
          site.apply({ type: 'set-policy', ...policy, vhost: requireVhost(call), node });
        } catch (refusal) {
          const invalid =
            refusal instanceof AmqpError && !(refusal instanceof Unavailable || refusal instanceof PatternError);
          throw invalid ? error(validationFailed(refusal.explanation)) : refusal;
        }
      },
    },
    {
      takes: 'policy',
      banner: ({ args: [name], vhost }) => `Clearing ${kind} "${name}" on vhost "${vhost}" ...`,
      run(call) {
        const {
          site,
          args: [name],
          vhost,
          node,
        } = call;
        if (!listed(call).some((policy) => policy.name === name)) throw error('Parameter does not exist');
        site.apply({ type: 'clear-policy', name, operator, vhost, node });
      },
    },
    {
      table: 'table',
      banner: ({ vhost }) => `Listing ${operator ? 'operator policy overrides' : 'policies'} for vhost "${vhost}" ...`,
      run(call) {
        requireVhost(call);
        return listed(call)
          .sort((a, b) => a.priority - b.priority)
          .map((row) => ({ ...row, definition: JSON.stringify(inKeyOrder(row.definition)) }));
      },
    },
  ];
}

const [set_policy, clear_policy, list_policies] = commands(false);
const [set_operator_policy, clear_operator_policy, list_operator_policies] = commands(true);

export const POLICIES: Commands = {
  ...{ set_policy, clear_policy, list_policies },
  ...{ set_operator_policy, clear_operator_policy, list_operator_policies },
};
