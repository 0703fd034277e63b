import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdit, copyOf, editsBetween } from '../../src/ops/machine/edits.ts';
import { openTerminal } from '../support/terminal.ts';

const CONF = '/etc/rabbitmq/rabbitmq.conf';
const open = (machine = {}, more = '') => openTerminal(`machine: ${JSON.stringify(machine)}, ${more}`);

test('edits turn any state into any other', async () => {
  const text = fc.array(fc.constantFrom('a\n', 'b'), { maxLength: 3 }).map((parts) => parts.join(''));
  const { tree } = fc.letrec((tie) => ({
    tree: fc.dictionary(
      fc.constantFrom('a', 'b', 'c'),
      fc.oneof({ depthSize: 'small' }, text, fc.array(fc.nat(2)), tie('tree')),
    ),
  }));
  const reaches = (before, after) => {
    const state = copyOf(before);
    for (const edit of copyOf(editsBetween(before, after))) applyEdit(state, edit);
    expect(state).toEqual(copyOf(after));
  };
  await fc.assert(fc.property(tree, tree, reaches), { seed: 1, numRuns: 500 });
});

describe('the run', () => {
  test('looking changes nothing, and a change is gone once it is rewound', async () => {
    const terminal = await open();
    await terminal.output('ls -l /etc; df -h; ss -lntp; ps aux; systemctl status rabbitmq-server; rabbitmqctl status');
    expect(terminal.moment.interventions).toEqual([]);
    await terminal.enter('hostname other; systemctl stop rabbitmq-server');
    expect(await terminal.output('hostname; systemctl is-active rabbitmq-server')).toBe('other\ninactive\n');
    terminal.moment.interventions.length = 0;
    expect(await terminal.output('hostname; systemctl is-active rabbitmq-server')).toBe('mq1\nactive\n');
  });

  test('the service follows a node that rabbitmqctl stops, and outlives stop_app', async () => {
    const { output } = await open();
    expect(await output('rabbitmqctl -q stop_app; systemctl is-active rabbitmq-server; ss -lntH | wc -l')).toBe(
      'active\n2\n',
    );
    expect(await output('rabbitmqctl -q start_app; rabbitmqctl -q stop; systemctl is-active rabbitmq-server')).toBe(
      'inactive\n',
    );
  });

  test('the log holds each life of the node once, and can be emptied', async () => {
    const { output } = await open();
    const starts = 'grep -c "Server startup complete" /var/log/rabbitmq/rabbit@mq1.log';
    expect(await output(`${starts}; systemctl restart rabbitmq-server; ${starts}`)).toBe('1\n2\n');
    expect(await output(`truncate -s 0 /var/log/rabbitmq/*.log; systemctl restart rabbitmq-server; ${starts}`)).toBe(
      '1\n',
    );
  });

  test("in a cluster, the machine is the first node's", async () => {
    const { output } = await open({}, "nodes: ['rabbit@mq1', 'rabbit@mq2', 'rabbit@mq3']");
    await output('systemctl stop rabbitmq-server; sleep 1');
    expect(await output('rabbitmqctl -n rabbit@mq2 cluster_status --formatter json | jq -c .running_nodes')).toBe(
      '["rabbit@mq2","rabbit@mq3"]\n',
    );
    expect(await output('curl -s mq3:15692/metrics | grep -c ^rabbitmq_connections_opened_total')).toBe('1\n');
  });
});

describe('owners and modes', () => {
  test.each([
    [`echo a > ${CONF}`, `bash: ${CONF}: Permission denied`],
    [`sudo echo a > ${CONF}`, `bash: ${CONF}: Permission denied`],
    ['ls /root', "ls: cannot open directory '/root': Permission denied"],
    ['ls nope', "ls: cannot access 'nope': No such file or directory"],
    ['chown sam /etc/hosts', "chown: changing ownership of '/etc/hosts': Operation not permitted"],
    ['chmod 600 /etc/hosts', "chmod: changing permissions of '/etc/hosts': Operation not permitted"],
    ['sudo chown nobodyy /etc/hosts', 'chown: invalid user: ‘nobodyy’'],
    ['sudo chown root:nog /etc/hosts', 'chown: invalid group: ‘root:nog’'],
    ['sudo chmod zz /etc/hosts', 'chmod: invalid mode: ‘zz’'],
    ['hostname x', 'hostname: you must be root to change the host name'],
    ['kill 1', 'kill: (1): Operation not permitted'],
    ['rabbitmqctl status', 'Only root or rabbitmq can run rabbitmqctl'],
    ['systemctl stop rabbitmq-server', 'Failed to stop rabbitmq-server.service: Access denied'],
    ['sudo systemctl start rabbit', 'Failed to start rabbit.service: Unit rabbit.service not found.'],
    ['sudo systemctl constructor rabbitmq-server', 'Warren does not model systemctl constructor.'],
    ['ls --quoting-style=c', 'Warren does not model ls --quoting-style.'],
    ['sudo apt install erlang-base=99', "E: Version '99' for 'erlang-base' was not found"],
    ['sudo apt install erlang-base=1:29.0.1-1', 'unmet dependencies'],
    ['sudo apt-mark hold', 'E: No packages found'],
    ['sudo fallocate -l 9T /big', 'No space left on device'],
  ])('%s is refused, and changes nothing', async (line, complaint) => {
    const terminal = await open({ user: 'sam' });
    const { output, code } = await terminal.enter(line);
    expect(output).toContain(complaint);
    expect(code).not.toBe(0);
    expect(terminal.moment.interventions).toEqual([]);
  });

  test.each([
    ['600', '600'],
    ['u+x,go-r', '700'],
    ['a=r', '444'],
    ['+w', '644'],
    ['-r', '200'],
    ['g+X', '644'],
  ])('chmod %s makes 644 into %s', async (mode, after) => {
    const { output } = await open();
    expect(await output(`chmod ${mode} /etc/hosts; stat -c %a /etc/hosts`)).toBe(`${after}\n`);
  });

  test('only root learns who holds a port', async () => {
    const { output } = await open({ user: 'sam' });
    expect(await output('ss -lntp | grep :5672')).not.toContain('beam.smp');
    expect(await output('sudo ss -lntp | grep :5672')).toContain('users:(("beam.smp",pid=');
    expect(await output('sudo -i\nwhoami\nexit\nwhoami')).toBe('root\nsam\n');
  });
});

describe('a boot', () => {
  test('gives the node its configuration, from every file', async () => {
    const { output } = await open();
    await output(
      `printf 'listeners.tcp.1 = 127.0.0.1:5673\\nmanagement.tcp.port = 8080\\ndisk_free_limit.absolute = 1GB\\n' > ${CONF}`,
    );
    await output("mkdir /etc/rabbitmq/conf.d; echo 'disk_free_limit.absolute = 2GB' > /etc/rabbitmq/conf.d/20.conf");
    expect(await output('curl -s localhost:8080; echo $?')).toBe('7\n');
    await output('systemctl restart rabbitmq-server');
    expect(await output('rabbitmq-diagnostics listeners')).toContain(
      'Interface: 127.0.0.1, port: 5673, protocol: amqp',
    );
    expect(await output('rabbitmqctl status --formatter json | jq .disk_free_limit')).toBe('2000000000\n');
    expect(await output('curl -su guest:guest localhost:8080/api/whoami | jq -r .name')).toBe('guest\n');
  });

  test('says which valid settings the model does not act on', async () => {
    const { output } = await open();
    const printed = await output(
      `echo 'cluster_name = shop' > ${CONF}; systemctl stop rabbitmq-server; rabbitmq-server`,
    );
    expect(printed).toContain('the setting cluster_name is valid, but has no effect on the model');
  });

  test('makes the configured user on a blank database alone, and finds the old one again', async () => {
    const { output } = await open({}, 'queues: { orders: {} }');
    const state = 'rabbitmqctl -s list_users | cut -f1; rabbitmqctl -s list_queues name';
    await output(
      `rabbitmqctl add_user old pw; echo 'default_user = admin' > ${CONF}; systemctl restart rabbitmq-server`,
    );
    const before = await output(state);
    expect(before.split('\n').sort()).toEqual(['', 'guest', 'old', 'orders']);
    await output(
      'systemctl stop rabbitmq-server; mv /var/lib/rabbitmq/mnesia /tmp/kept; systemctl start rabbitmq-server',
    );
    expect(await output(state)).toBe('admin\n');
    await output(
      'systemctl stop rabbitmq-server; rm -r /var/lib/rabbitmq/mnesia; mv /tmp/kept /var/lib/rabbitmq/mnesia',
    );
    expect(await output(`systemctl start rabbitmq-server; ${state}`)).toBe(before);
  });

  test('finds the old database whole: what an export leaves out, and what a blank one has and it had not', async () => {
    const { output } = await open();
    const api = 'curl -su ann:pw localhost:15672/api';
    const message = JSON.stringify({
      routing_key: 'orders',
      properties: { delivery_mode: 2 },
      payload: 'x',
      payload_encoding: 'string',
    });
    await output(`rabbitmqctl add_user ann pw; rabbitmqctl set_user_tags ann administrator; rabbitmqctl delete_vhost /
      for v in a b; do ${api}/vhosts/$v -XPUT; ${api}/queues/$v/orders -XPUT -d '{"durable":true}'; done
      ${api}/exchanges/a/inner -XPUT -d '{"durable":true,"internal":true}'
      ${api}/exchanges/a/amq.default/publish -d '${message}'
      rabbitmqctl set_vhost_limits -p b '{"max-connections":5}'; sleep 1`);
    const state = `rabbitmqctl -s list_vhosts; rabbitmqctl -s list_vhost_limits --global
      rabbitmqctl -s list_exchanges -p a | grep inner; for v in a b; do rabbitmqctl -s list_queues -p $v; done`;
    const whole = 'a\nb\nb\t{"max-connections":5}\ninner\tdirect\norders\t1\norders\t0\n';
    expect(await output(state)).toBe(whole);
    await output('hostname other; systemctl restart rabbitmq-server');
    expect(await output('rabbitmqctl -s list_vhosts')).toBe('/\n');
    await output('hostname mq1; systemctl restart rabbitmq-server');
    expect(await output(state)).toBe(whole);
  });

  test('reads the cookie once, so a later change locks the tools out', async () => {
    const terminal = await open();
    const { output, code } = await terminal.enter('echo OTHER > /var/lib/rabbitmq/.erlang.cookie; rabbitmqctl status');
    expect([code, output]).toEqual([
      69,
      expect.stringContaining('TCP connection succeeded but Erlang distribution failed'),
    ]);
    expect((await terminal.enter('systemctl restart rabbitmq-server; rabbitmqctl status')).code).toBe(0);
  });

  test('keeps the Erlang that it began with', async () => {
    const { output } = await open({ rabbitmq: 'archive' });
    await output('apt install erlang-base=1:28.5-1');
    expect(await output('rabbitmq-diagnostics -q erlang_version')).toContain('Erlang/OTP 27');
    expect(await output('systemctl restart rabbitmq-server; rabbitmq-diagnostics -q erlang_version')).toContain(
      'Erlang/OTP 28',
    );
  });

  test('of a second node is refused, as its distribution port is taken', async () => {
    const { output } = await open();
    expect(await output('rabbitmq-server')).toContain(
      'could not bind to distribution port 25672, it is in use by another node: rabbit@mq1',
    );
  });
});

test('a file’s size is in bytes', async () => {
  const { output } = await open();
  expect(await output('echo 你好 > a; stat -c %s a; wc -c < a')).toBe('7\n7\n');
});

test('large files take their room from the broker, through copies and moves', async () => {
  const { output } = await open({ files: { '/big': { size: 1e9 } } }, 'config: { diskSpace: 1.02e9 }');
  const alarm = 'sleep 11; rabbitmq-diagnostics -s check_local_alarms > /dev/null 2>&1; echo $?';
  expect(await output(`mv /big /tmp/big; ${alarm}`)).toBe('0\n');
  expect(await output(`cp /tmp/big /copy; ${alarm}`)).toBe('69\n');
  expect(await output('cp /tmp/big /another')).toContain('No space left on device');
  expect(await output(`: > /copy; ${alarm}`)).toBe('0\n');
});

describe('docker', () => {
  const bare = () => open({ rabbitmq: 'none', erlang: 'none', docker: true }, "stopped: ['rabbit@mq1']");

  test('says that it is modelled, names the node after the container, and leads ports inside', async () => {
    const { output } = await bare();
    const printed = await output(
      'docker run -d --name mq -e RABBITMQ_DEFAULT_USER=ann -e RABBITMQ_DEFAULT_PASS=pw -p 8080:15672 -p 9:9 rabbitmq:4-management',
    );
    expect(printed).toContain('modelled on its documentation');
    expect(await output('docker exec mq rabbitmqctl status')).toContain(
      `Node name: rabbit@${(await output('docker ps -q')).trim()}`,
    );
    expect(await output('curl -su ann:pw localhost:8080/api/whoami | jq -r .name')).toBe('ann\n');
    expect(await output('curl -s localhost:15672; echo $?; curl -s localhost:9; echo $?')).toBe('7\n56\n');
  });

  test('a container exits on a bad file that is mounted in it, and its logs say why', async () => {
    const { output } = await bare();
    await output(`echo 'heartbeat 30' > my.conf; docker run -d --name mq -v ./my.conf:${CONF} rabbitmq`);
    expect(await output('docker ps -a')).toContain('Exited (1)');
    expect(await output('docker logs mq')).toContain('failed_to_parse_configuration_file');
    expect(await output("echo 'heartbeat = 30' > my.conf; docker start mq; docker ps")).toContain('Up ');
    expect(await output('docker run --name mq rabbitmq')).toContain('already in use');
    expect(await output('docker rm mq')).toContain('container is running');
  });

  test('a container’s end is its own, whatever else ends or fails after it', async () => {
    const services = { other: { description: 'Other', user: 'shop', command: '/usr/bin/other' } };
    const { output } = await open(
      { rabbitmq: 'none', erlang: 'none', docker: true, services },
      "stopped: ['rabbit@mq1']",
    );
    await output('docker run -d --name mq rabbitmq; sleep 20; docker exec mq rabbitmqctl stop; sleep 5');
    await output(
      `pkill -9 other; echo 'heartbeat 30' > my.conf; docker run --rm -v ./my.conf:${CONF} rabbitmq; reboot`,
    );
    expect(await output('docker ps -a | tail -n +2')).toMatch(
      /^\w+ +rabbitmq:latest +Exited \(0\) 5 seconds ago +mq\n$/,
    );
    await output('docker rm mq; docker run -d --rm --name mq rabbitmq; docker exec mq rabbitmqctl stop');
    expect(await output('docker ps -aq')).toBe('');
  });

  test('the end of a container’s logs may be no lines, or all', async () => {
    const { output } = await bare();
    await output('docker run -d --name mq rabbitmq');
    expect(await output('for n in 0 2; do docker logs --tail $n mq | wc -l; done')).toBe('0\n2\n');
    expect(await output('docker logs --tail all mq')).toBe(await output('docker logs mq'));
  });

  test("a container cannot have the port of the machine's own node", async () => {
    const { output } = await open({ docker: true });
    expect(await output('docker run -d -p 5672:5672 rabbitmq')).toContain('port is already allocated');
  });
});
