// What `rabbitmqctl import_definitions` and `/api/definitions` do with a file: all of it, or nothing.
import { type Admin, AmqpError } from '../../../broker/index.ts';
import { type AdminEffect, applyAdminEffect } from '../../sim/effects/admin.ts';
import { idleBroker } from '../idle-broker.ts';
import type { Site } from '../site.ts';
import { effectsOf } from './effects.ts';
import { allDefinitions } from './export.ts';
import { type Definitions, DefinitionsError, parseDefinitions, SHA_256 } from './file.ts';
import { loadDefinitions, unmodelledIn } from './load.ts';

const MAX_DEFINITIONS = 5000;

/** RabbitMQ stops half way through a bad file. Here it is tried on a copy of the broker first. */
export function importDefinitions(site: Site, json: unknown, node = site.node): void {
  const { list } = site.broker.admin;
  const definitions = parseDefinitions(json);
  const [unmodelled] = unmodelledIn({
    ...definitions,
    parameters: definitions.parameters.filter(({ limits }) => !limits),
  });
  if (unmodelled) {
    const what =
      unmodelled.kind === 'parameter' ? `${unmodelled.component} parameters` : `hashes other than ${SHA_256}`;
    throw new DefinitionsError(`Warren does not model ${what}.`);
  }
  const effects = [...effectsOf(definitions, list), ...limitEffects(definitions, list)];
  if (effects.length > MAX_DEFINITIONS)
    throw new DefinitionsError(
      `Warren imports at most ${MAX_DEFINITIONS} definitions at a time, not ${effects.length}.`,
    );
  const copy = idleBroker();
  copy.admin.deleteUser('guest');
  copy.admin.deleteVhost('/');
  loadDefinitions(parseDefinitions(allDefinitions(list)), copy);
  for (const effect of effects) {
    try {
      applyAdminEffect(effect, copy);
    } catch (error) {
      throw error instanceof AmqpError ? new DefinitionsError(error.explanation, { cause: error, effect }) : error;
    }
  }
  for (const effect of effects) site.apply({ ...effect, node });
}

function limitEffects({ parameters, vhosts }: Definitions, list: Admin['list']): AdminEffect[] {
  const known = new Set([...list.vhosts(), ...vhosts].map(({ name }) => name));
  return parameters.map(({ vhost, limits }) => {
    if (!known.has(vhost)) throw new DefinitionsError(`no vhost '${vhost}'`);
    return { type: 'update-vhost', vhost, limits };
  });
}
