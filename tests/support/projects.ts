import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PROJECT_ROOT } from '../../src/sandbox/bundle.ts';
import { folderWith } from './folders.ts';

/** Writes a project to a temporary folder, with our own packages in place of `npm install`. */
export function unpack(files) {
  const temporary = folderWith(files);
  const folder = temporary.path;
  symlinkSync(join(PROJECT_ROOT, 'node_modules'), join(folder, 'node_modules'));
  const runs = [];
  return {
    /** Does what `npm start` does. `lines` grows with all that it prints. */
    start(url, ...args) {
      const child = spawn(process.execPath, ['warren/run.js', ...args], {
        cwd: folder,
        env: { ...process.env, AMQP_URL: url },
      });
      const lines = [];
      for (const input of [child.stdout, child.stderr])
        createInterface({ input }).on('line', (line) => lines.push(line));
      const ended = once(child, 'close').then(([code]) => code);
      const interrupt = () => {
        child.kill('SIGINT');
        return ended;
      };
      runs.push(interrupt);
      return { lines, ended, interrupt, output: () => lines.join('\n') };
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(runs.map((interrupt) => interrupt()));
      temporary[Symbol.dispose]();
    },
  };
}
