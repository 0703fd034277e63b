import amqp from 'amqplib';
import { db } from './services.js';

const conn = await amqp.connect('amqp://localhost');
const ch = await conn.createConfirmChannel();

const returned = new Set<string>();
ch.on('return', (msg) => {
  returned.add(msg.messageId);
});

for (const { id, country } of await db.unsent()) {
  ch.publish('parcels', country, Buffer.from(id), {
    persistent: true,
    messageId: id,
    mandatory: true,
  });
  await ch.waitForConfirms();
  if (returned.has(id)) await db.markStuck(id);
  else await db.markSent(id);
}
await conn.close();
