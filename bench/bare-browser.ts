// Chromium as readers have it. Playwright attaches a debugger to workers, which makes each Error capture a deep stack,
// and stops hidden frames from being slowed.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { CDPSession } from '@playwright/test';
import { chromium } from '@playwright/test';
import { findChromium } from '../scripts/system.ts';
import type { Watched } from './browser-support.ts';

const FLAGS = '--headless --no-sandbox --disable-gpu --disable-background-networking --remote-debugging-pipe';
const WINDOW = { width: 1440, height: 900, deviceScaleFactor: 1, mobile: false };

export interface BarePage {
  /** Gives the expression's value, once it has resolved. */
  evaluate<Value>(expression: string): Promise<Value>;
  close(): Promise<unknown>;
}

export interface BareBrowser extends Watched {
  /** In a new context. The script `first` runs in each frame before the frame's own. */
  open(url: string, first?: string): Promise<BarePage>;
  close(): Promise<void>;
}

export function launchBare(): BareBrowser {
  const profile = mkdtempSync(join(tmpdir(), 'warren-bench-'));
  const child = spawn(
    findChromium() ?? chromium.executablePath(),
    [...FLAGS.split(' '), `--user-data-dir=${profile}`],
    {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
    },
  );
  const heard = new EventEmitter();
  let unfinished = '';
  (child.stdio[4] as Readable).setEncoding('utf8').on('data', (text) => {
    const texts = (unfinished + text).split('\0');
    unfinished = texts.pop() as string;
    for (const message of texts.map((each) => JSON.parse(each))) heard.emit(message.id ?? message.method, message);
  });

  let calls = 0;
  const sender = (sessionId?: string): CDPSession['send'] =>
    async function send(method, params) {
      const id = ++calls;
      (child.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
      const [{ result, error }] = await once(heard, String(id));
      if (error) throw new Error(`${method}: ${error.message}`);
      return result;
    };
  const send = sender();

  return {
    newBrowserCDPSession: async () => ({ send }),
    async open(url, first = '') {
      const { browserContextId } = await send('Target.createBrowserContext');
      const { targetId } = await send('Target.createTarget', { url: 'about:blank', browserContextId });
      const toPage = sender((await send('Target.attachToTarget', { targetId, flatten: true })).sessionId);
      await toPage('Page.enable');
      await toPage('Emulation.setDeviceMetricsOverride', WINDOW);
      await toPage('Page.addScriptToEvaluateOnNewDocument', { source: first });
      await Promise.all([once(heard, 'Page.loadEventFired'), toPage('Page.navigate', { url })]);
      return {
        async evaluate(expression) {
          const options = { expression, awaitPromise: true, returnByValue: true };
          const { result, exceptionDetails } = await toPage('Runtime.evaluate', options);
          if (exceptionDetails) throw new Error(result.description);
          return result.value;
        },
        close: () => send('Target.disposeBrowserContext', { browserContextId }),
      };
    },
    async close() {
      await Promise.all([once(child, 'close'), send('Browser.close')]);
      rmSync(profile, { recursive: true, maxRetries: 5 });
    },
  };
}
