import {
  type Clue,
  DAY,
  defineDrill,
  drillTest,
  HOUR,
  listing,
  MINUTE,
  noneDoubled,
  noneLost,
  noneOverdue,
  SECOND,
  stillOpen,
} from '../../../src/authoring/drills.ts';
import type { Effect } from '../../../src/authoring/index.ts';
import { billing, pdf } from './back-office.ts';
import { changesOf, FILE, patches } from './changes.ts';

/** Sending again saves the invoice, and leaves the fault where it was. */
const staysConnected = drillTest(['still-dropping'], ({ outcome, since, query }) => {
  const opened = outcome.all('connection-opened', ({ t }) => t > since + 10 * SECOND);
  const closed = outcome.all('connection-closed', ({ cause }) => cause.kind === 'by-client');
  const count = opened.filter(({ connection }) => !closed.some((each) => each.connection === connection)).length;
  const [before = 0, after = 0] = [since, undefined].map((at) => query('sum(app_restarts_total)', at)[0]);
  // A service that connects when it first has something to send has opened one, but has not crashed to do so.
  return count > (after > before ? 0 : 1) ? { code: 'still-dropping', values: { count } } : undefined;
});

// The NAT and the blocking call are there whatever the cause, so turning heartbeats off trades one fault for the other.
export default defineDrill({
  causes: ['idle-flow', 'blocked-loop'],
  build({ cause, dice, is }) {
    const [service, queue] = dice.pick([
      ['invoicer', 'mail.invoices'],
      ['billing-docs', 'invoices.outbound'],
      ['receipts', 'mail.outgoing'],
    ]);
    const natTimeout = dice.pick([240, 300, 350]);
    const night: Effect = { type: 'set-condition', condition: 'night', holds: true };
    let number = dice.between(20_000, 80_000);
    const nextOrder = () => {
      const wholesale = cause === 'blocked-loop' && is('night');
      return {
        order: { id: `A-${++number}`, pages: wholesale ? dice.between(2_000, 2_400) : dice.between(1, 4) },
        pause: (is('night') ? dice.between(390, 450) : dice.between(20, 50)) * SECOND,
      };
    };
    const errors = `increase(app_errors_total{service="${service}"}[18m])`;
    const unsent = 'work_accepted_total - work_done_total';

    const confirming: Record<typeof cause, Record<string, Clue>> = {
      'idle-flow': {
        stale: {
          step: 'confirm',
          holds: ({ connections }) => connections.filter(({ peer_host }) => peer_host === '10.0.1.21').length > 1,
          leads: [
            listing('rabbitmqctl list_connections peer_host peer_port state timeout recv_oct send_oct', 'timeout'),
            { at: 'dashboard', page: 'connections', detail: true },
          ],
        },
        forged: {
          step: 'confirm',
          leads: [{ at: 'packets', shows: (packets) => packets.some(({ flag }) => flag === 'RST') }],
        },
      },
      'blocked-loop': {
        // The broker's log would read the same if the network had lost the heartbeats.
        missed: {
          step: 'confirm',
          leads: [
            {
              at: 'packets',
              shows: (packets) => packets.some(({ flag, seenAt }) => flag === 'RST' && seenAt === 'broker'),
            },
          ],
        },
        busy: {
          step: 'confirm',
          leads: [{ at: 'source', service }],
        },
      },
    };

    return {
      values: { service, queue, natTimeout },
      queues: { [queue]: {} },
      actors: { mailer: { kind: 'consumer', queue, prefetch: 5, work: 300 } },
      services: { billing: billing(nextOrder), pdf },
      fleet: {
        [service]: {
          files: [FILE, 'services.d.ts'],
          side: 'producer',
          calls: ['billing', 'pdf'],
          replicas: 1,
          env: { QUEUE: queue, HEARTBEAT: 60 },
          natTimeout: natTimeout * SECOND,
        },
      },
      changes: changesOf(service),
      deploys: [
        ...(cause === 'idle-flow' ? [{ at: -dice.between(9, 16) * DAY, change: 'quiet-log' }] : []),
        { at: -dice.between(5, 9) * HOUR, change: 'slower-poll' },
      ],
      patches,
      schedule: [{ at: dice.between(4, 6) * MINUTE, effect: night }],
      work: { accepted: { effect: 'placed' }, done: { ackedFrom: [queue] }, within: 5 * MINUTE },
      alert: { name: 'ServiceErrors', expr: `${errors} > 1.5`, for: '15s' },
      betterAlert: { name: 'InvoicesNotSent', expr: `${unsent} > 0`, for: '5m' },
      graphs: {
        errors: { unit: 'count', lines: { errors: `app_errors_total{service="${service}"}` } },
        invoices: { unit: 'count', lines: { placed: 'work_accepted_total', sent: 'work_done_total' } },
      },
      packets: true,
      clues: {
        reset: { step: 'observe', leads: [{ at: 'logs', service, shows: /ECONNRESET/ }] },
        ...confirming[cause],
      },
      recurrence: { schedule: [{ at: 0, effect: night }], lasts: 24 * MINUTE },
      tests: [stillOpen(1), noneLost(), staysConnected, noneOverdue(), noneDoubled()],
    };
  },
});
