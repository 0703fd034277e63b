// Times command lines on a machine, small and large, in CPU time through the shell's own thread.

import { createRunner, readLabScript, readStarter } from '../src/cli/lessons.ts';
import { createShell } from '../src/cli/shell-scripts.ts';
import { cpuTime, median } from './figures.ts';

const ROUNDS = 5;
const LESSON = 'installing/will-not-start';
const CONF = '/etc/rabbitmq/rabbitmq.conf';
const START = 'systemctl restart rabbitmq-server';
const MEND = `rm ${CONF}; ${START}`;

const settings = (key: string): string => `for i in a b c d; do seq 750 | sed "s/.*/${key}$i = true/"; done > ${CONF}`;

/** `before` is not timed. Each line runs as root. */
const STEPS: [label: string, before: string, line: string][] = [
  ['a listing', '', 'ls -l /etc'],
  ['a boot that fails', '', START],
  ['a boot that succeeds', '', MEND],
  ['a boot, after 50 others', `${MEND}; for i in $(seq 50); do ${START}; done`, START],
  ['a boot on 3,000 settings', settings('loopback_users.u&'), START],
  ['a boot on 3,000 unknown keys', settings('no.such.key&'), START],
  ['making 200 files', '', 'touch /tmp/{1..200}'],
  ['chown -R and du over them', 'touch /tmp/{1..200}', 'chown -R sam /tmp; du -s /'],
];

const [runner, shell] = [createRunner(), createShell()];
const source = { script: await readLabScript(LESSON), name: 'four' };
const start = { source, programs: await runner.compile(readStarter(LESSON)), settings: {}, interventions: [], at: 0 };
console.log(`The machine of ${LESSON}, median CPU time of ${ROUNDS}`);
for (const [label, before, line] of STEPS) {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const { session, exchanges } = await shell.call('enter', [start, undefined, `sudo -i\n${before}`]);
    if (exchanges.some(({ code }) => code !== 0)) throw new Error(`${label}: ${exchanges.at(-1)?.output}`);
    const moment = { ...start, interventions: exchanges.flatMap(({ interventions }) => interventions) };
    const run = async (): Promise<void> => {
      const timed = await shell.call('enter', [moment, session, line]);
      if (timed.exchanges.some(({ notice }) => notice?.kind === 'stopped')) throw new Error(`${label} was stopped.`);
    };
    times.push(await cpuTime(run));
  }
  console.log(`${`${Math.round(median(times))} ms`.padStart(10)}  ${label}`);
}
runner.close();
shell.close();
