// What the labs that install and repair a machine share: checkout, the orders that wait, and how a repair is judged.
import { type Goal, happens } from '../grading/goals.ts';
import type { Outcome } from '../grading/outcome.ts';
import { bootsIn, lastFailureOf } from '../ops/machine/history.ts';
import type { MachineSpec } from '../ops/machine/spec.ts';
import type { BrokerEffect } from '../sim/intervention.ts';
import { nodesOf } from '../sim/scenario.ts';
import type { TraceEvent } from '../sim/trace.ts';
import type { Lab, Remark } from './lab.ts';

const [NODE] = nodesOf({});
const WAITING = [1, 2, 3];

const WAITING_ORDERS: BrokerEffect[] = [
  { type: 'declare-queue', queue: 'orders' },
  { type: 'store-messages', queue: 'orders', messages: WAITING.map((nth) => ({ body: `{"orderId":"A-100${nth}"}` })) },
];

const CHECKOUT = {
  linux: { command: '/usr/bin/node /srv/shop/checkout.js', environmentFile: '/etc/checkout.env' },
  windows: { command: 'C:\\shop\\node.exe checkout.js', environmentFile: 'c:/shop/checkout.env' },
};

/**
 * A machine whose node is down, with three orders on its disk unless it is `unused`. The lesson's checkout.ts runs on
 * it as a service. `amqpPortHeld` is for a machine on which another service listens on 5672.
 */
export function shopServer(
  spec: MachineSpec,
  { amqpPortHeld = false, logFile = '' } = {},
): Omit<Lab, 'goals' | 'controls' | 'vary'> {
  const { command, environmentFile } = CHECKOUT[spec.os ?? 'linux'];
  const runs = { actor: 'checkout', environmentFile };
  const checkout = { description: 'Shop checkout', user: 'shop', command, runs, ...(logFile && { logFile }) };
  const held: BrokerEffect = { type: 'set-ports', node: NODE, ports: [{ port: 5672, isNode: false }] };
  return {
    machine: {
      user: 'sam',
      ...spec,
      files: { [environmentFile]: 'AMQP_URL=amqp://localhost:5672\n', ...spec.files },
      services: { ...spec.services, checkout },
    },
    terminal: {},
    setup: [...(spec.unused ? [] : WAITING_ORDERS), ...(amqpPortHeld ? [held] : [])],
    stopped: [NODE],
    actors: {
      checkout: { kind: 'program', file: 'checkout.ts', side: 'producer', env: { AMQP_URL: 'amqp://localhost:5672' } },
    },
    duration: 5_000,
  };
}

export const confirmsIn = (run: Outcome): TraceEvent[] => run.all('arrived', ({ cargo }) => cargo.kind === 'confirm');

/** The first order to be confirmed while those that waited are still in the queue. */
export function orderBehindTheWaiting(run: Outcome): TraceEvent | undefined {
  const confirms = confirmsIn(run);
  return run.when(
    'orders',
    ({ ready }, event) =>
      confirms.includes(event) && WAITING.every((nth) => ready.some(({ message }) => message === nth)),
  );
}

export const serviceStarts: Goal = happens((run) => bootsIn(run).find(({ by }) => by === 'service')?.at);

/** The node has booted on a database that lacks the waiting orders. */
export function onBlankDatabase(run: Outcome): Remark<'blank'> | undefined {
  const boot = bootsIn(run).at(-1);
  const kept = run.left('orders').ready.some(({ message }) => WAITING.includes(message));
  return boot && !kept ? { code: 'blank', tone: 'bad', at: boot.at, values: { name: boot.name } } : undefined;
}

/** The first of `reasons` that the service's last start printed, if that start failed. */
export function failedWith<Code extends string>(
  run: Outcome,
  reasons: Record<Code, RegExp>,
  service = 'rabbitmq-server',
): Remark<Code> | undefined {
  const failure = lastFailureOf(run, service);
  const code = (Object.keys(reasons) as Code[]).find((each) => failure && reasons[each].test(failure.text));
  return code && { code, tone: 'bad', at: failure?.at };
}
