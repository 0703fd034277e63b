import { type Change, changing } from '../../../src/authoring/drills.ts';

export const FILE = 'main.ts';

const BEGUN = '  console.log(`invoicing ${id}`);\n';
const INVOICE = 'async function invoice';
const HEALTH_CHECK = `setInterval(async () => {
  await ch.checkQueue(String(QUEUE));
}, 600_000);

`;
const DEADLINE = `
    sleep(45_000).then(() => {
      throw new Error(\`\${id} took too long\`);
    }),
  ]);`;

export function changesOf(service: string): Record<string, Change> {
  const edit = changing(service, FILE);
  return {
    'quiet-log': { service, env: { HEARTBEAT: 0 } },
    'slower-poll': edit('15_000', '20_000'),
    heartbeat: { service, env: { HEARTBEAT: 30 } },
    'long-heartbeat': { service, env: { HEARTBEAT: 600 } },
    'no-heartbeat': edit('${HEARTBEAT}', '0'),
    keepalive: edit('HOSTNAME },\n', 'HOSTNAME },\n  keepAlive: true,\n'),
    'health-check': edit(INVOICE, HEALTH_CHECK + INVOICE),
    yield: edit(BEGUN, `${BEGUN}  await sleep(0);\n`),
    'worker-thread': edit('pdf.render(', 'pdf.renderInWorker('),
    deadline: {
      service,
      edits: [
        [FILE, 'await pdf.', 'await Promise.race([\n    pdf.'],
        [FILE, '(order);\n  console', `(order),${DEADLINE}\n  console`],
      ],
    },
    confirm: {
      service,
      edits: [
        [FILE, 'createChannel', 'createConfirmChannel'],
        [FILE, '  await billing.markSent', '  await ch.waitForConfirms();\n  await billing.markSent'],
      ],
    },
    'ignore-errors': edit('const ch =', "conn.on('error', () => {});\nconst ch ="),
  };
}

export const patches = [
  'ignore-errors',
  'long-heartbeat',
  'keepalive',
  'yield',
  'worker-thread',
  'deadline',
  'confirm',
  'heartbeat',
  'health-check',
  'no-heartbeat',
];
