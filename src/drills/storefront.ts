// Customers who place orders and wait for the answer, for drills in which it is the publisher that suffers.
import type { ServiceSpec } from '../sim/services/service.ts';
import type { Dice } from './dice.ts';
import type { Setting, Test } from './drill.ts';
import { drillTest } from './tests.ts';

const CREATED = 201;
/** A customer waits this long. */
const PATIENCE = 3_000;
/** A confirm takes a millisecond each way. */
const ROUND_TRIP = 2;

interface Request {
  at: number;
  /** How long it took to be answered with 201. */
  took?: number;
}

interface Storefront {
  /** `nextOrder()` gives an order that is waiting, with the effect `placed`, or null. `answer(id, status)` ends it. */
  web: ServiceSpec;
  /** The first screen, which is the same whatever is wrong. */
  monitoring: Required<Pick<Setting, 'metrics' | 'graphs' | 'alert'>>;
  /** From `grace` into the recurrence, all but `spare` orders are answered in time, and none ahead of its confirm. */
  customersServed(allowing: { grace: number; spare: number }): Test;
}

/** Orders come about `every` so often, and `alertAfter` is the alert's `for`. */
export function storefront(dice: Dice, { every, alertAfter }: { every: number; alertAfter: string }): Storefront {
  const requests = new Map<unknown, Request>();
  const answers = { taken: 0, failed: 0 };
  let number = dice.between(20_000, 80_000);
  let due = 0;
  const [taken, failed] = ['rate(orders_taken_total[1m])', 'rate(orders_failed_total[1m])'];
  return {
    web: {
      latency: 0,
      counts: 'placed',
      start: ({ now }) => ({
        nextOrder() {
          if (now() < due) return { result: null };
          due = now() + dice.between(every / 2, every * 1.5);
          const id = `A-${++number}`;
          requests.set(id, { at: now() });
          return { effect: { kind: 'placed', subject: id }, result: { id } };
        },
        answer(id, status) {
          const request = requests.get(id);
          if (!request) return { error: `there is no order ${id}` };
          if (status === CREATED) request.took ??= now() - request.at;
          answers[status === CREATED ? 'taken' : 'failed']++;
          return {};
        },
      }),
    },
    monitoring: {
      metrics: { orders_taken_total: () => answers.taken, orders_failed_total: () => answers.failed },
      graphs: { answers: { unit: 'perSecond', lines: { taken, failed } } },
      alert: { name: 'CheckoutFailing', expr: `${failed} > 0.05`, for: alertAfter },
    },
    customersServed: ({ grace, spare }) =>
      drillTest(['unconfirmed', 'turned-away'], ({ since, now }) => {
        const judged = [...requests.values()].filter(({ at }) => at > since + grace && at < now - PATIENCE);
        const hasty = judged.filter(({ took = Infinity }) => took < ROUND_TRIP).length;
        if (hasty > 0) return { code: 'unconfirmed', values: { count: hasty } };
        const count = judged.filter(({ took = Infinity }) => took > PATIENCE).length;
        return count > spare ? { code: 'turned-away', values: { count } } : undefined;
      }),
  };
}
