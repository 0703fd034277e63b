import { MINUTE } from '../../../src/authoring/drills.ts';
import type { ServiceSpec } from '../../../src/authoring/index.ts';

const PAGE_TIME = 100;
/** An order that one replica has taken is kept from the others for this long. */
const LEASE = 5 * MINUTE;

interface Order {
  id: string;
  pages: number;
}

/** `next` gives the order that has fallen due, and the pause until the one after it. */
export const billing = (next: () => { order: Order; pause: number }): ServiceSpec => ({
  latency: 20,
  counts: 'placed',
  start({ now, caller }) {
    const unsent = new Map<unknown, { order: Order; by: string; at: number }>();
    let due = 0;
    return {
      nextOrder() {
        const taken = { by: caller(), at: now() };
        const old = [...unsent.values()].find(({ by, at }) => by === taken.by || taken.at - at > LEASE);
        if (old) return { result: Object.assign(old, taken).order };
        if (taken.at < due) return { result: null };
        const { order, pause } = next();
        due = taken.at + pause;
        unsent.set(order.id, { order, ...taken });
        return { effect: { kind: 'placed', subject: order.id }, result: order };
      },
      markSent: (id) => (unsent.delete(id) ? {} : { error: `${id} is not waiting` }),
    };
  },
});

const render = (order: unknown) => ({ result: `s3://invoices/${(order as Order | null)?.id}.pdf` });

export const pdf: ServiceSpec = {
  latency: (_load, _operation, [order]) => (Number((order as Order | null)?.pages) || 1) * PAGE_TIME,
  blocking: ['render'],
  start: () => ({ render, renderInWorker: render }),
};
