import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Archive } from '../../src/lab/live/archive.ts';
import { LiveScene } from '../../src/lab/live/live-scene.ts';
import { showOf } from '../../src/lab/live/live-show.ts';
import { plain } from '../../src/lab/words/sentence.ts';

export const BROKER = [process.execPath, join(import.meta.dirname, '../../scripts/tasks.ts'), 'broker'];

/** Runs the command on a free port, and waits until it has printed both its addresses. */
export async function startBroker(args = [], [command, ...first] = BROKER, options = {}) {
  const child = spawn(command, [...first, '--port', '0', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
    ...options,
  });
  const exit = once(child, 'exit');
  let output = '';
  for await (const line of createInterface(child.stdout)) {
    output += `${line}\n`;
    const stage = /^Watch it live at (\S+)/.exec(line)?.[1];
    if (stage) return { output, stage, url: /amqp:\S+/.exec(output)[0], stop: () => child.kill() && exit };
  }
  throw new Error(`The broker ended early:\n${output}`);
}

/** What a page makes of the news that it is sent, with no DOM. */
export function audience() {
  const archive = new Archive();
  const viewer = {
    bytes: 0,
    hear(text) {
      viewer.bytes += text.length;
      const news = JSON.parse(text);
      if (news.present) viewer.present = news.present;
      else archive.add(news);
    },
    show: (vhost = '/') => showOf(archive.traceOf(vhost, 'rabbit@localhost')),
    scene(vhost) {
      const { trace } = viewer.show(vhost);
      const scene = new LiveScene(trace);
      scene.playTo(trace.events.length);
      return scene;
    },
    lines: (message, vhost) =>
      viewer
        .show(vhost)
        .narration.events.filter(({ messages }) => !message || messages.includes(message))
        .map(({ sentence }) => plain(sentence)),
  };
  return viewer;
}

/** Follows a stage's feed until its broker stops. */
export async function watch(stage) {
  const viewer = audience();
  const { body } = await fetch(`${stage}feed`);
  const read = async () => {
    let rest = '';
    for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
      const texts = (rest + chunk).split('\n\n');
      rest = texts.pop();
      for (const text of texts) viewer.hear(text.slice('data: '.length));
    }
  };
  read().catch((error) => {
    if (error.message !== 'terminated') throw error;
  });
  return viewer;
}
