import { erlangBinary } from '../../../../broker/index.ts';
import { notModelled } from '../../output.ts';
import { validationFailed } from '../../settings.ts';
import type { Call, Commands } from '../command.ts';
import { error } from '../failures.ts';
import { parseDefinition } from './policies.ts';
import { requireVhost } from './vhosts.ts';

const termOf = (value: unknown): string => (typeof value === 'string' ? erlangBinary(value) : JSON.stringify(value));

function limitsIn(text: string): { 'max-connections'?: number } {
  const { 'max-connections': most, ...others } = parseDefinition(text) as Record<string, unknown>;
  if ('max-queues' in others) throw notModelled('the limit max-queues');
  const invalid = (reason: string): Error => error(validationFailed(reason));
  const terms = Object.entries(others).map(([key, value]) => `{${erlangBinary(key)},${termOf(value)}}`);
  if (terms.length > 0) throw invalid(`Unrecognised terms [${terms.join()}] in limits`);
  if (most === undefined) return {};
  if (typeof most !== 'number') throw invalid(`max-connections should be a number, actually was ${termOf(most)}`);
  return { 'max-connections': most };
}

function setLimits(call: Call, limits: ReturnType<typeof limitsIn>): void {
  call.site.apply({ type: 'update-vhost', vhost: requireVhost(call), limits, node: call.node });
}

export const VHOST_LIMITS: Commands = {
  set_vhost_limits: {
    takes: 'word',
    banner: ({ args: [definition], vhost }) => `Setting vhost limits to "${definition}" for vhost "${vhost}" ...`,
    run: (call) => setLimits(call, limitsIn(call.args[0])),
  },

  clear_vhost_limits: {
    banner: ({ vhost }) => `Clearing vhost "${vhost}" limits ...`,
    run: (call) => setLimits(call, {}),
  },

  list_vhost_limits: {
    table: 'table',
    banner: ({ vhost, flags }) => `Listing limits for ${flags.global ? 'all vhosts' : `vhost "${vhost}"`} ...`,
    run({ list, vhost, flags }) {
      const rows = list
        .vhosts()
        .filter(({ limits }) => Object.keys(limits).length > 0)
        .map(({ name, limits }) => ({ vhost: name, limits: JSON.stringify(limits) }));
      return flags.global ? rows : (rows.find((row) => row.vhost === vhost)?.limits ?? []);
    },
  },
};
