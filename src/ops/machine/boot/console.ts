import { logEntry } from '../../log/log.ts';
import { type Line, PROCESS } from '../../log/node.ts';
import { RABBITMQ_VERSION } from '../../versions.ts';
import { type Filesystem, failureOf } from '../files.ts';

/** The Erlang process that makes the first checks. */
const PRELAUNCH = 144;

/** What a booting node prints. Once its log file is open, what it logs goes there instead. */
export class BootConsole {
  output = '';
  readonly #now: number;
  #file: { files: Filesystem; path: string } | undefined;

  constructor(now: number) {
    this.#now = now;
  }

  get logsToFile(): boolean {
    return this.#file !== undefined;
  }

  print(text: string): void {
    this.output += text;
  }

  log(level: Line[0], ...lines: string[]): void {
    const text = logEntry(this.#now, [level, this.#file ? PROCESS.boot : PRELAUNCH, lines.join('\n')]);
    if (!this.#file) this.print(text);
    else {
      const { files, path } = this.#file;
      // On a full disk the lines are lost, as they really are.
      failureOf(() => files.write(path, (files.peek(path) ?? '') + text));
    }
  }

  /** Throws a `FileError`. */
  open(files: Filesystem, path: string): void {
    files.write(path, files.peek(path) ?? '', 0o640);
    this.#file = { files, path };
  }

  banner(erlang: string, logFile: string, configFiles: string[]): void {
    this.print(`
  ##  ##      RabbitMQ ${RABBITMQ_VERSION}
  ##  ##
  ##########  Copyright (c) 2007-2026 Broadcom Inc and/or its subsidiaries
  ######  ##
  ##########  Licensed under the MPL 2.0. Website: https://rabbitmq.com

  Erlang:      ${erlang} [jit]
[...]
  Logs: ${logFile}
        <stdout>

  Config file(s): ${configFiles.join('\n                  ') || '(none)'}

  Starting broker...`);
  }
}
