import { type Change, changing } from '../../../src/authoring/drills.ts';

export const service = 'checkout';
export const FILE = 'checkout.ts';

const ID = '    messageId: order.id,\n';
const EXPIRY = '    expiration: 900_000,\n';
const CHANNEL = 'createConfirmChannel();\n';
const SEND = '\nasync function send';
const QUORUM = `await ch.assertQueue(String(QUEUE), {
  arguments: { 'x-queue-type': 'quorum' },
});
`;

const edit = changing(service, FILE);

export const changes: Record<string, Change> = {
  'content-type': edit(ID, `${ID}    contentType: 'application/json',\n`),
  expiry: edit('  };\n', `${EXPIRY}  };\n`),
  'no-expiry': edit(EXPIRY, ''),
  durable: edit(CHANNEL, `${CHANNEL}await ch.assertQueue(String(QUEUE), { durable: true });\n`),
  quorum: edit(SEND, QUORUM + SEND),
  mandatory: edit('options = {\n', 'options = {\n    mandatory: true,\n'),
  header: edit('  };\n', '    headers: { persistent: true },\n  };\n'),
  'camel-case': edit('delivery_mode', 'deliveryMode'),
  reconnect: edit('HOSTNAME },\n});\n', "HOSTNAME },\n});\nconn.on('close', () => process.exit(1));\n"),
  // Saved incidents deploy it. It is not offered, since it can be picked without looking at any evidence.
  persistent: edit(ID, `${ID}    persistent: true,\n`),
};

export const patches = ['no-expiry', 'durable', 'header', 'reconnect', 'camel-case', 'quorum', 'mandatory'];
