import { type Attempts, MINUTE, type Move, patch, type Values } from '../../../src/authoring/drills.ts';

export function attempts(cause: string, { exchange, queue, review }: Values): Attempts {
  const [fitting, other] = cause === 'key-case' ? ['lower-case', 'first-part'] : ['first-part', 'lower-case'];
  const rollBack = (version: number): Move => ({ type: 'roll-back', service: 'checkout', version });
  const alternate = `rabbitmqctl set_policy strays '^${exchange}$' '{"alternate-exchange":"review"}' --apply-to exchanges`;
  const bind = (key: string): Move =>
    `curl -sf -u guest:guest -H 'content-type: application/json' -d '{"routing_key":"${key}"}' localhost:15672/api/bindings/%2F/e/${exchange}/q/${queue}`;
  const keys = cause === 'key-case' ? ['order.UK.*', 'order.EU.*'] : ['order.uk.#', 'order.eu.#'];
  return {
    untouched: 'lost',
    right: {
      'mend the key and handle returns': [patch(String(fitting)), patch('returns')],
      'roll back both deploys': [rollBack(42), alternate],
      'catch, bind and move': [
        alternate,
        { type: 'wait', for: MINUTE },
        ...keys.map(bind),
        { type: 'move-messages', from: String(review), to: String(queue) },
      ],
    },
    wrong: {
      'roll back the last deploy': { moves: [rollBack(43)], fails: 'lost' },
      'the other mend': { moves: [patch(String(other)), patch('retry')], fails: 'lost' },
      'only catch them': { moves: [patch('returns')], fails: 'parked' },
      'only mend the key': { moves: [patch(String(fitting))], fails: 'unguarded' },
      'skip the exchange': { moves: [patch('direct'), patch('returns')], fails: 'unguarded' },
      'bind everything': { moves: [bind('#'), alternate], fails: 'unguarded' },
    },
  };
}
