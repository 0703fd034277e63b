// Runs each lesson's pika and Java programs, from Debian's packages, against the real broker.
import { spawn } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CONTENT } from '../../src/cli/lessons.ts';
import { isChosen } from '../support/lessons.ts';
import { commandFor, installClients } from './other-clients.ts';
import { inEmptyVhost } from './vhosts.ts';

const PATIENCE = 60_000;

export default async function runClients(_url, rabbit) {
  installClients();
  const files = globSync('*/*/clients/*.{py,java}', { cwd: CONTENT }).filter(isChosen);
  if (files.length === 0) throw new Error('There is no program to run.');
  for (const file of files.sort()) {
    const path = join(CONTENT, file);
    const expected = JSON.parse(readFileSync(join(dirname(path), 'expected.json'), 'utf8'))[file.split('/').at(-1)];
    if (!expected?.length) throw new Error(`clients/expected.json lists nothing for ${file}.`);
    await inEmptyVhost(rabbit, (url) => expectOutput(commandFor(path), url, expected));
  }
  console.log(`${files.length} pika and Java programs printed what they should.`);
}

function expectOutput([command, ...args], url, expected) {
  const child = spawn(command, args, { env: { ...process.env, AMQP_URL: url }, timeout: PATIENCE });
  let output = '';
  const missing = () => expected.filter((text) => !output.includes(text));
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output += text;
      if (missing().length === 0) child.kill('SIGKILL');
    });
  }
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('close', () =>
      missing().length === 0
        ? resolve()
        : reject(new Error(`${args.at(-1)} never printed ${JSON.stringify(missing())}:\n${output}`)),
    );
  });
}
