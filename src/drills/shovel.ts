import { createContent, type Method, tableFrom } from '../../broker/index.ts';
import type { Task } from '../sim/clock.ts';
import type { Operation } from '../sim/effects/drill.ts';
import type { Process } from '../sim/process.ts';
import { Session } from '../sim/traffic/session.ts';

export const SHOVEL_PREFETCH = 100;
/** Other consumers may have taken the rest. */
const PATIENCE = 2_000;

/** Moves messages as a dynamic shovel does: each is acked where it was once its copy has been confirmed. */
export function runShovel(process: Process, { from, to, count }: Operation & { type: 'move-messages' }): void {
  let left = count ?? Number.POSITIVE_INFINITY;
  /** The channel numbers its deliveries and its publishes alike, since each delivery is published once. */
  let [copied, answered] = [0, 0];
  let idle: Task | undefined;
  const finish = (): void => process.end({ kind: 'exited', code: 0 });
  const rest = (): void => {
    if (idle) idle.cancelled = true;
    if (answered === copied) idle = process.after(left > 0 ? PATIENCE : 0, finish);
  };
  const answer = (method: Method & { name: 'basic.ack' | 'basic.nack' }): void => {
    const { deliveryTag, multiple } = method;
    answered = multiple ? deliveryTag : answered + 1;
    // What the other queue refuses goes back when the channel closes.
    if (method.name === 'basic.nack') left = 0;
    else session.write({ name: 'basic.ack', deliveryTag, multiple });
  };
  const flags = { exclusive: false, noWait: false, arguments: tableFrom() };
  const session = new Session(process, {
    opened() {
      // A second opening means that a queue or the connection was lost on the way.
      if (idle || copied > 0) return finish();
      session.write({ name: 'confirm.select', noWait: true });
      session.write({ name: 'queue.declare', queue: from, passive: true, durable: true, autoDelete: false, ...flags });
      rest();
    },
    received(method, content) {
      if (method.name === 'queue.declare-ok') {
        left = Math.min(left, method.messageCount);
        const prefetchCount = Math.max(1, Math.min(left, SHOVEL_PREFETCH));
        session.write({ name: 'basic.qos', prefetchSize: 0, prefetchCount, global: false });
        session.write({ name: 'basic.consume', queue: from, consumerTag: '', noLocal: false, noAck: false, ...flags });
      } else if (method.name === 'basic.deliver' && content && left > 0) {
        [left, copied] = [left - 1, copied + 1];
        const publish = { name: 'basic.publish', exchange: '', routingKey: to, mandatory: false } as const;
        session.write({ ...publish, immediate: false }, createContent(content.properties, content.body));
      } else if (method.name === 'basic.ack' || method.name === 'basic.nack') answer(method);
      rest();
    },
  });
}
