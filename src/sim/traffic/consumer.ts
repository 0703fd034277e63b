import { type Method, tableFrom } from '../../../broker/index.ts';
import { describeMessage } from '../message-info.ts';
import type { Process } from '../process.ts';
import type { ConsumerSpec } from '../scenario.ts';
import type { MessageInfo } from '../trace.ts';
import { workOn } from './habits.ts';
import { Session } from './session.ts';

export function runConsumer(process: Process, spec: ConsumerSpec): void {
  const { queue, prefetch, consumers = 1, noAck = false } = spec;
  const { clock, recorder } = process.world;
  const busyUntil = new Map<string, number>();
  const session = new Session(process, {
    opened() {
      session.write({ name: 'basic.qos', prefetchSize: 0, prefetchCount: prefetch, global: false });
      const options = {
        noLocal: false,
        noAck,
        exclusive: false,
        noWait: false,
        arguments: tableFrom(spec.arguments ?? {}),
      };
      for (let i = 0; i < consumers; i++)
        session.write({ name: 'basic.consume', queue, consumerTag: `${i}`, ...options });
    },
    received(method, content) {
      if (method.name !== 'basic.deliver' || !content || noAck) return;
      const { consumerTag, deliveryTag, redelivered } = method;
      const message = (): MessageInfo =>
        recorder.large
          ? describeMessage(method.exchange, method.routingKey, content)
          : (recorder.messages[content.id - 1] as MessageInfo);
      const start = Math.max(busyUntil.get(consumerTag) ?? 0, clock.now);
      const { end, fate } = workOn(spec, message, redelivered, start);
      busyUntil.set(consumerTag, end);
      const answer: Method =
        fate === 'ack'
          ? { name: 'basic.ack', deliveryTag, multiple: false }
          : { name: 'basic.reject', deliveryTag, requeue: fate === 'requeue' };
      const { link } = session;
      if (fate !== 'never') process.after(end - clock.now, () => session.link === link && session.write(answer));
    },
  });
}
