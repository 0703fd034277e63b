import { expect, test } from 'vitest';
import { stepsOf } from '../../src/ops/windows/syntax.ts';
import { openTerminal } from '../support/terminal.ts';

async function open() {
  const terminal = await openTerminal("machine: { os: 'windows' }");
  expect(await terminal.output('rem')).toContain('modelled on its documentation');
  return terminal;
}

test('a line is cut at what is outside quotes', () => {
  expect(stepsOf('echo "a & b" ^| c 2>&1 && cd..|find "x" >> "my file"')).toMatchObject([
    { name: 'echo', args: ['a & b', '|', 'c'] },
    { after: '&&', name: 'cd', args: ['..'] },
    { after: '|', name: 'find', args: ['x'], redirect: { path: '"my file"', append: true } },
  ]);
});

test('set changes this window, setx the next, and a user wins over the machine', async () => {
  const { output } = await open();
  expect(await output('set a=window\nsetx A machine /M > nul\necho %a%')).toBe('window\n');
  expect(await output('exit > nul\necho %a%')).toBe('machine\n');
  expect(await output('setx a user > nul\nexit > nul\necho %A% %b%')).toBe('user %b%\n');
  expect(await output('set b=1& echo %b%')).toBe('%b%\n');
});

test('paths are found in any case, and a file is edited under its own name', async () => {
  const terminal = await open();
  expect((await terminal.enter('cd /d c:\\PROGRAM FILES\\erlang otp')).prompt).toBe('C:\\Program Files\\Erlang OTP>');
  const { edit } = await terminal.enter('notepad %appdata%\\rabbitmq\\rabbitmq.conf');
  expect(edit.path).toBe('C:\\Users\\sam\\AppData\\Roaming\\RabbitMQ\\rabbitmq.conf');
  await terminal.save({ ...edit, text: 'listeners.tcp.default = 5673\n' });
  await terminal.output('net stop rabbitmq && net start rabbitmq');
  expect(await terminal.output('netstat -ano | findstr ":5672 :5673"')).toMatch(
    /^ +TCP +0\.0\.0\.0:5673 .*LISTENING +\d+\n$/,
  );
});

test('a program is found by its name in any case', async () => {
  const { output } = await open();
  expect(await output('tasklist /FI "IMAGENAME eq system"')).toMatch(/^System +4$/m);
  expect(await output('taskkill /F /IM SYSTEM')).toContain('does not model killing System');
});

test('the service keeps its variables until it is installed again', async () => {
  const { output } = await open();
  const data = 'rabbitmqctl status | findstr /C:"Node data directory"';
  await output('setx RABBITMQ_BASE C:\\mq /M\nexit\nnet stop RabbitMQ\nnet start RabbitMQ');
  expect(await output(data)).toContain('c:/Users/sam/AppData/Roaming/RabbitMQ/db/rabbit@mq1-mnesia');
  await output('rabbitmq-service remove\nrabbitmq-service install\nrabbitmq-service start');
  expect(await output(data)).toContain('c:/mq/db/rabbit@mq1-mnesia');
});

test.each([
  ['set ERLANG_HOME="C:\\Program Files\\Erlang OTP"& rabbitmqctl status', 'ERLANG_HOME not set correctly'],
  ['setx ERLANG_HOME C:\\Program Files\\Erlang OTP', 'Invalid syntax'],
  ['ls', "'ls' is not recognized"],
  ['toString', "'toString' is not recognized"],
  ['powershell', 'Warren does not model powershell'],
  ['type nope', 'cannot find the file'],
  ['echo a > Z:\\nope\\a', 'cannot find the path'],
  ['taskkill /PID 99999 /F', 'not found'],
  ['net start RabbitMQ', 'already been started'],
  ['sc query rabbit', 'FAILED 1060'],
])('%s is refused, and changes nothing', async (line, complaint) => {
  const terminal = await open();
  const { output, code } = await terminal.enter(line);
  expect(output).toContain(complaint);
  expect(code).not.toBe(0);
  expect(terminal.moment.interventions).toEqual([]);
});
