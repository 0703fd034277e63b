// One amqplib process that sends messages through a broker, with confirms and acks.
import amqp from 'amqplib';
import { expectCount } from './figures.ts';

export const MESSAGES = 100_000;
/** Publishes awaiting their confirms, and the consumer's prefetch. */
const WINDOW = 1000;
const PREFETCH = 300;
const BODY = Buffer.alloc(100);

/** Gives messages a second. */
export async function measure(url: string): Promise<number> {
  const [sender, receiver] = await Promise.all([
    amqp.connect(url, { noDelay: true }),
    amqp.connect(url, { noDelay: true }),
  ]);
  const [out, incoming] = await Promise.all([sender.createConfirmChannel(), receiver.createChannel()]);
  const { queue } = await incoming.assertQueue('', { exclusive: true });
  const [allConfirmed, allReceived] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  let [sent, confirmed, received] = [0, 0, 0];
  await incoming.prefetch(PREFETCH);
  await incoming.consume(queue, (message) => {
    if (message) incoming.ack(message);
    if (++received === MESSAGES) allReceived.resolve();
  });
  const publish = (): void => {
    sent++;
    out.sendToQueue(queue, BODY, { persistent: false }, (error) => {
      if (error) allConfirmed.reject(error);
      else if (++confirmed === MESSAGES) allConfirmed.resolve();
      else if (sent < MESSAGES) publish();
    });
  };

  const start = performance.now();
  for (let i = 0; i < WINDOW; i++) publish();
  await Promise.all([allConfirmed.promise, allReceived.promise]);
  // This returns once the broker has read the last ack.
  const { messageCount } = await incoming.checkQueue(queue);
  const elapsed = performance.now() - start;
  expectCount(url, received + messageCount, MESSAGES);
  await Promise.all([sender.close(), receiver.close()]);
  return (MESSAGES / elapsed) * 1000;
}
