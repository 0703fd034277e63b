import { setTimeout as sleep } from 'node:timers/promises';
import amqp, { type ChannelModel, type ConfirmChannel, type ConsumeMessage } from 'amqplib';
import { declare, type Handler, start } from './shop.js';

const log = (error: Error) => console.error(error.message);
let current: ConfirmChannel;

async function setup(conn: ChannelModel) {
  const ch = await conn.createConfirmChannel();
  ch.on('error', log);
  // Recovery watches the connection alone.
  ch.on('close', () => conn.close().catch(log));
  await declare(ch);
  current = ch;
}

const conn = await amqp.connect('amqp://localhost?heartbeat=5', {
  timeout: 5_000,
  recovery: { setup },
});
conn.on('error', log);
conn.on('disconnect', log);
conn.on('connect-failed', log);

/** Repeats the work until it succeeds. */
async function insist(work: (ch: ConfirmChannel) => Promise<void>) {
  for (;;) {
    try {
      return await work(current);
    } catch (error) {
      log(error as Error);
      await sleep(1_000);
    }
  }
}

const publish = (order: string) =>
  insist(async (ch) => {
    ch.publish('orders', 'placed', Buffer.from(order), { persistent: true, messageId: order });
    await ch.waitForConfirms();
  });

const subscribe = (handle: Handler) =>
  insist(async (ch) => {
    const closed = new Promise((resolve) => ch.once('close', resolve));
    await ch.consume('stock', async function receive(msg: ConsumeMessage | null) {
      if (!msg) {
        // Right for any one fault. A second, during this repair, is a rejection that nothing catches.
        console.error('The consumer was cancelled');
        await declare(ch);
        await ch.consume('stock', receive);
        return;
      }
      try {
        await handle(msg.content.toString());
        ch.ack(msg);
      } catch (error) {
        log(error as Error);
      }
    });
    await closed;
    throw new Error('The subscription ended');
  });

start({ publish, subscribe });
