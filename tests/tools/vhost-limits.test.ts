// The texts are those of RabbitMQ 4.2.5.
import { expect, test } from 'vitest';
import { createSite } from '../support/site.ts';

test('max-connections refuses the next client, until one leaves or the limit is cleared', async () => {
  const { run, connect } = createSite();
  const ctl = async (...args) => (await run('rabbitmqctl', args)).stdout;
  await ctl('set_vhost_limits', '{"max-connections":1}');
  expect(await ctl('list_vhost_limits')).toBe('Listing limits for vhost "/" ...\n{"max-connections":1}\n');
  expect(await ctl('list_vhost_limits', '--global', '-q')).toBe('vhost\tlimits\n/\t{"max-connections":1}\n');
  const first = connect();
  expect([first.error(), connect().error()]).toEqual([
    undefined,
    "NOT_ALLOWED - access to vhost '/' refused for user 'guest': connection limit (1) is reached",
  ]);
  first.send('connection.close');
  expect(connect().error()).toBeUndefined();
  await ctl('clear_vhost_limits');
  expect(connect().error()).toBeUndefined();
});

test.each([
  ['{"max-connections":"x"}', 'max-connections should be a number, actually was <<"x">>'],
  ['{"foo":1}', 'Unrecognised terms [{<<"foo">>,1}] in limits'],
])('the limits %s are refused', async (limits, reason) => {
  expect(await createSite().run('rabbitmqctl', ['set_vhost_limits', limits])).toMatchObject({
    stderr: `Error:\nValidation failed\n\n${reason}\n\n`,
    exitCode: 69,
  });
});

test('a limit is a parameter, which is listed, exported, and imported again', async () => {
  const [source, copy] = [createSite(), createSite()];
  await source.run('rabbitmqctl', ['set_vhost_limits', '{"max-connections":5}']);
  expect((await source.run('rabbitmqctl', ['list_parameters', '-q'])).stdout).toBe(
    'component\tname\tvalue\nvhost-limits\tlimits\t{"max-connections":5}\n',
  );
  const { stdout } = await source.run('rabbitmqctl', ['export_definitions', '-']);
  expect(JSON.parse(stdout)).toMatchObject({
    vhosts: [{ name: '/', limits: [['max-connections', 5]] }],
    parameters: [{ component: 'vhost-limits', name: 'limits', value: { 'max-connections': 5 }, vhost: '/' }],
  });
  await copy.run('rabbitmqctl', ['import_definitions'], stdout);
  expect(copy.admin.list.vhosts()).toMatchObject([{ limits: { 'max-connections': 5 } }]);
});

test.each([
  ['nope', { 'max-connections': 5 }, 'Please create virtual host "nope" prior to importing definitions.'],
  ['/', { 'max-connections': 5, 'max-queues': 1 }, 'Warren does not model vhost-limits parameters.'],
])('a file that gives %s the limits %j is refused', async (vhost, value, reason) => {
  const { run, admin } = createSite();
  const parameters = [{ component: 'vhost-limits', name: 'limits', vhost, value }];
  expect((await run('rabbitmqctl', ['import_definitions'], JSON.stringify({ parameters }))).stderr).toContain(reason);
  expect(admin.list.vhosts().map(({ name, limits }) => [name, limits])).toEqual([['/', {}]]);
});
