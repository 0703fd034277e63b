import { expect, test } from 'vitest';
import { momentAt, pageAt } from '../../src/lab/management/pages.ts';
import { openSite, troubledRun, WORKER } from '../http/site.ts';

const MINUTE = 60_000;
const troubled = await troubledRun();

const page = (snapshots, time, address) => pageAt(address, momentAt(snapshots, time, MINUTE));
const block = (blocks, title) => blocks.find((each) => each.title === title);
const readings = ({ lines }) =>
  Object.fromEntries(lines.filter(({ samples }) => samples.length > 0).map(({ name, reading }) => [name, reading]));
const rowsOf = ({ columns, rows }) =>
  rows.map(({ cells }) => Object.fromEntries(cells.map((cell, i) => [columns[i].label, cell])));
const linksOf = (blocks) =>
  blocks
    .flatMap(({ rows = [], facts = [] }) => [...rows.flatMap(({ cells }) => cells), ...facts.map(([, cell]) => cell)])
    .flatMap(({ link }) => link ?? []);

test('a queue has the figures that the HTTP API gives at the same moment', async () => {
  const checkout = { kind: 'publisher', exchange: '', key: 'payments', every: 400, message: () => ({ body: 'order' }) };
  const { site, api } = await openSite({ actors: { checkout, worker: WORKER } });
  await site.wait(21_500);
  const told = await api('queues/%2F/payments');
  const [row] = rowsOf(page(site.statistics, 22_500, { page: 'queues' })[0]);
  expect([row.Ready.order, row.Unacked.order, row.incoming.order]).toEqual([
    told.messages_ready,
    10,
    told.message_stats.publish_details.rate,
  ]);
  expect(readings(block(page(site.statistics, 22_500, row.Name.link), 'Message rates'))).toEqual({
    Publish: '2.4/s',
    'Deliver (manual ack)': '0.00/s',
    'Consumer ack': '0.00/s',
  });
});

test('an argument that is a table is spelt out', async () => {
  const { site } = await openSite({ queues: { payments: { arguments: { owner: { team: 'till' } } } } });
  await site.wait(5_000);
  const [{ Features }] = rowsOf(page(site.statistics, 6_000, { page: 'queues' })[0]);
  expect(Features.tags).toContainEqual(['Args', 'owner: {"team":"till"}']);
});

test('a page shows nothing that happens after the playhead', () => {
  const time = 8 * MINUTE + 2_000;
  const past = troubled.filter(({ t }) => t <= time);
  for (const name of ['overview', 'queues', 'connections', 'channels'])
    expect(page(troubled, time, { page: name })).toEqual(page(past, time, { page: name }));
  const rates = (at) => readings(block(page(troubled, at, { page: 'overview' }), 'Message rates'));
  expect(rates(time)).not.toHaveProperty('Unroutable (drop)');
  expect(rates(10 * MINUTE)).toHaveProperty('Unroutable (drop)');
});

test('at every moment each link leads to a page, and no figure is negative or missing', () => {
  const reached = new Set();
  for (let time = 0; time <= 20 * MINUTE; time += 15_000) {
    const [seen, todo] = [new Set(), [{ page: 'overview' }]];
    for (const address of todo) {
      if (seen.has(JSON.stringify(address))) continue;
      seen.add(JSON.stringify(address));
      reached.add(address.key === undefined ? address.page : `one of the ${address.page}`);
      const blocks = page(troubled, time, address);
      const text = JSON.stringify(blocks, (_, value) => (typeof value === 'number' && !(value >= 0) ? 'NaN' : value));
      expect(text, `${time}`).not.toMatch(/NaN|undefined|does not exist/);
      todo.push(...linksOf(blocks));
    }
  }
  const listings = ['queues', 'connections', 'channels'];
  expect(reached).toEqual(new Set(['overview', ...listings, ...listings.map((name) => `one of the ${name}`)]));
});

test('it shows a lost node, an alarm, blocked publishers and a queue that has gone', () => {
  const nodes = rowsOf(block(page(troubled, 18 * MINUTE, { page: 'overview' }), 'Nodes'));
  expect(nodes.map((node) => node['Disk space'].tone ?? node.Uptime.tone)).toEqual(['bad', undefined, 'bad']);
  const states = rowsOf(page(troubled, 18 * MINUTE, { page: 'connections' })[0]).map(({ Name, State }) => [
    Name.note,
    State.text,
  ]);
  expect(Object.fromEntries(states)).toMatchObject({ checkout: 'blocked', packer: 'blocking' });
  const { link } = rowsOf(page(troubled, MINUTE, { page: 'queues' })[0]).find(({ Name }) => Name.text === 'idle').Name;
  expect(page(troubled, 13 * MINUTE, link).map(({ title }) => title)).toEqual([
    'Queue idle',
    'It does not exist at this moment.',
  ]);
});
