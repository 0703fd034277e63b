import { setTimeout as sleep } from 'node:timers/promises';
import amqp from 'amqplib';
import { billing, type Order, pdf } from './services.js';

const { AMQP_URL, HOSTNAME, QUEUE, HEARTBEAT } =
  process.env;

const url = `${AMQP_URL}?heartbeat=${HEARTBEAT}`;
const conn = await amqp.connect(url, {
  clientProperties: { connection_name: HOSTNAME },
});
const ch = await conn.createChannel();

async function invoice(order: Order) {
  const { id, pages } = order;
  console.log(`invoicing ${id}`);
  const file = await pdf.render(order);
  console.log(`${id} rendered, pages: ${pages}`);
  ch.sendToQueue(String(QUEUE), Buffer.from(file), {
    messageId: id,
    persistent: true,
  });
  await billing.markSent(id);
}

for (;;) {
  const order = await billing.nextOrder();
  if (order) await invoice(order);
  else await sleep(15_000);
}
