import { setTimeout as sleep } from 'node:timers/promises';
import amqp from 'amqplib';

function report(title: string, detail: unknown) {
  process.title = title;
  console.log(`${detail}`);
}

// Sends one order on each connection.
async function sendOrder(url: string) {
  const conn = await amqp.connect(url);
  conn.on('error', (error) => report('no broker', error));
  conn.on('blocked', (why) =>
    report('blocked', `Blocked: ${why}`),
  );
  const closed = new Promise((resolve) =>
    conn.on('close', resolve),
  );
  const ch = await conn.createConfirmChannel();
  await ch.assertQueue('orders');
  const order = Buffer.from('{"orderId":"A-2000"}');
  ch.sendToQueue('orders', order, { persistent: true });
  await ch.waitForConfirms();
  report('connected', 'The order was confirmed');
  await closed;
  report('no broker', 'The connection was closed');
}

for (;;) {
  await sendOrder(process.env.AMQP_URL ?? '').catch(
    (error) => report('no broker', error),
  );
  await sleep(2000);
}
