// RabbitMQ's boot: its checks, in the order that it makes them.

import { type NodeConfig, pluginsNeededBy } from '../../../../broker/index.ts';
import type { AdminEffect } from '../../../sim/effects/admin.ts';
import { PLUGIN_OF } from '../../installation.ts';
import { aside } from '../../output.ts';
import { parsePluginsFile } from '../../tools/plugins-file.ts';
import { majorOf, NEWEST_TO_BOOT, OLDEST_TO_BOOT, RABBITMQ_VERSION } from '../../versions.ts';
import type { Computer } from '../computer.ts';
import { type Filesystem, failureOf } from '../files.ts';
import { isLoopback, isWildcard, overlap, resolve } from '../hosts.ts';
import { socketsInUse } from '../processes.ts';
import type { Boot, Environment, Socket, System } from '../state.ts';
import { configFilesOf, configOf, firstUserOf, ignoredIn, listenersIn, readSettings } from './configuration.ts';
import { BootConsole } from './console.ts';
import { readCookie } from './cookie.ts';
import { createDatabase, featureFlagsFileOf, openDatabase } from './database.ts';
import * as failures from './failures.ts';
import { BootFailure } from './failures.ts';
import { type Layout, layoutOf } from './layout.ts';

/** Who starts a node, and where. */
export interface Launch extends Pick<Boot, 'by' | 'pid'> {
  system: System;
  erlang: string | undefined;
  user: string;
  home: string;
  env: Environment;
}

export interface Booted {
  boot: Boot;
  config: Partial<NodeConfig>;
  plugins: string[];
  /** Empty unless the database is new. */
  firstUser: AdminEffect[];
}

const isOwn = ({ address }: Computer, ip: string): boolean => isLoopback(ip) || isWildcard(ip) || ip === address;

export const pluginsStartedBy = (plugins: string[]): string[] =>
  [...new Set(plugins.flatMap((plugin) => [plugin, ...(pluginsNeededBy(plugin) ?? [])]))].sort();

class Attempt {
  readonly console: BootConsole;
  readonly #layout: Layout;
  /** Where Erlang would put its crash dump, which moves once the first checks are passed. */
  dumpDirectory = '';
  readonly #computer: Computer;
  readonly #launch: Launch;
  readonly #files: Filesystem;
  readonly #taken: Socket[];

  constructor(computer: Computer, launch: Launch) {
    this.#computer = computer;
    this.#launch = launch;
    this.#files = computer.files(launch.user, launch.system);
    this.#taken = launch.system === computer.machine ? socketsInUse(computer) : [];
    this.console = new BootConsole(computer.now);
    this.#layout = layoutOf(launch.system, this.#files, launch.env);
  }

  run(erlang: string): Booted {
    const [console, layout] = [this.console, this.#layout];
    const { by, pid, env } = this.#launch;
    const { name, dataDirectory, logFile, pluginsFile } = layout;
    const configFiles = configFilesOf(this.#files, layout);
    const settings = readSettings(this.#files, configFiles, console);
    const listeners = listenersIn(settings, layout);
    const cookie = this.#startDistribution(listeners[0] as Socket);
    this.#openFiles();
    const found = openDatabase(this.#files, layout, console);
    console.banner(erlang, logFile, configFiles);
    console.log(
      'info',
      ` Starting RabbitMQ ${RABBITMQ_VERSION} on Erlang ${erlang} [jit]`,
      ` node           : ${name}`,
      ` data dir       : ${dataDirectory}`,
    );
    if (majorOf(erlang) > NEWEST_TO_BOOT) throw found ? failures.erlangTooNewForData() : failures.erlangTooNew();
    const named = parsePluginsFile(this.#files.peek(pluginsFile) ?? '');
    if (!named) throw failures.pluginsUnreadable(pluginsFile);
    const plugins = named.filter((plugin) => pluginsNeededBy(plugin));
    for (const listener of listeners.slice(1)) this.#listen(listener, plugins);
    const database = found ?? createDatabase(this.#computer, this.#files, layout);

    console.print(` completed with ${pluginsStartedBy(plugins).length} plugins.\n`);
    for (const key of ignoredIn(settings))
      console.print(aside(`the setting ${key} is valid, but has no effect on the model.`));
    for (const plugin of named)
      if (!plugins.includes(plugin)) console.print(aside(`the model has no plugin ${plugin}.`));
    return {
      boot: { name, pid, by, erlang, cookie, listeners, dataDirectory, database, configFiles, logFile, pluginsFile },
      config: configOf(settings),
      plugins,
      firstUser: found ? [] : firstUserOf(settings, env),
    };
  }

  /** Gives the cookie. */
  #startDistribution(socket: Socket): string {
    const { system, user, home, env } = this.#launch;
    const { host } = this.#layout;
    const { running } = this.#computer;
    if (this.#taken.some((other) => overlap(other, socket))) {
      const where = running?.listeners.some((own) => own.protocol === 'clustering' && own.port === socket.port)
        ? `, it is in use by another node: ${running.name}`
        : ` on host ${host}. It could be in use by another process or cannot be bound to (e.g. due to a security policy)`;
      throw new BootFailure(`ERROR: could not bind to distribution port ${socket.port}${where}`);
    }
    const read = readCookie(this.#computer, system, user, home);
    if ('complaint' in read) {
      this.console.log('error', read.complaint);
      this.console.print('[...]\n');
      throw failures.exception();
    }
    const ip = resolve(system, host);
    if (!ip || !isOwn(this.#computer, ip)) {
      const reason = ip ? 'address (cannot connect to host/port)' : 'nxdomain (non-existing domain)';
      throw new BootFailure(`ERROR: epmd error for host ${host}: ${reason}`);
    }
    this.#taken.push(socket);
    return env.RABBITMQ_ERLANG_COOKIE ?? read.cookie;
  }

  #openFiles(): void {
    const files = this.#files;
    const { dataBase, name, logDirectory, logFile } = this.#layout;
    const pidFile = `${dataBase}/${name}.pid`;
    failureOf(() => files.ensureDirectory(dataBase));
    // Emptied first, so that a full disk refuses it.
    const unwritten = failureOf(() => ['', String(this.#launch.pid)].map((text) => files.write(pidFile, text)));
    if (unwritten)
      this.console.log('warning', `Failed to write PID file "${pidFile}": ${failures.reasonFor(unwritten)}`);

    const flags = featureFlagsFileOf(this.#layout);
    if (failureOf(() => files.read(flags)) === 'EACCES') throw failures.featureFlagsUnreadable(flags);
    this.dumpDirectory = `${logDirectory}/`;
    const unopened = failureOf(() => {
      files.ensureDirectory(logDirectory);
      this.console.open(files, logFile);
    });
    if (unopened)
      throw new BootFailure(`failed to open log file at '${logFile}', reason: ${failures.reasonFor(unopened)}`);
  }

  #listen(listener: Boot['listeners'][number], plugins: string[]): void {
    const plugin = PLUGIN_OF[listener.protocol];
    if (plugin && !plugins.includes(plugin)) return;
    const { ip, port } = listener;
    if (!(port >= 0 && port <= 65_535)) throw failures.plainError(`{invalid_port,${port}}`);
    const reasons = {
      eaddrnotavail: !isOwn(this.#computer, ip),
      eacces: port < 1024 && this.#launch.user !== 'root',
      eaddrinuse: this.#taken.some((other) => overlap(other, listener)),
    };
    const reason = (Object.keys(reasons) as failures.ListenError[]).find((key) => reasons[key]);
    if (reason)
      throw plugin
        ? failures.pluginListenerFailed(plugin, listener, reason)
        : failures.listenerFailed(listener, reason);
    this.#taken.push(listener);
  }
}

/** Boots a node, and starts it if it passes. Gives what it printed, and its exit code unless it runs. */
export function boot(computer: Computer, launch: Launch): { output: string; exitCode?: number } {
  const { erlang } = launch;
  if (!erlang) return { output: '/usr/lib/rabbitmq/bin/rabbitmq-server: 81: exec: erl: not found\n', exitCode: 127 };
  const dump = (directory: string): string => `\nCrash dump is being written to: ${directory}erl_crash.dump...done\n`;
  if (majorOf(erlang) < OLDEST_TO_BOOT) return { output: failures.ERLANG_TOO_OLD + dump(''), exitCode: 1 };
  computer.flushLog();
  const attempt = new Attempt(computer, launch);
  const { console } = attempt;
  try {
    const booted = attempt.run(erlang);
    if (computer.running)
      return { output: aside('the model runs one node on a machine, and one is running.'), exitCode: 1 };
    computer.startNode(booted);
    for (const { protocol, ip, port } of booted.boot.listeners)
      if (protocol === 'amqp')
        console.log('info', `started TCP listener on ${ip.includes(':') ? `[${ip}]` : ip}:${port}`);
    console.log('info', `Server startup complete; ${pluginsStartedBy(booted.plugins).length} plugins started.`);
    return { output: console.output };
  } catch (error) {
    if (!(error instanceof BootFailure)) throw error;
    const report = `\nBOOT FAILED\n===========\n${error.message}\n`;
    if (console.logsToFile) console.log('error', ...report.split('\n'));
    console.print(report.endsWith('[...]\n') ? report : `${report}[...]\n`);
    return { output: console.output + dump(attempt.dumpDirectory), exitCode: 1 };
  }
}
