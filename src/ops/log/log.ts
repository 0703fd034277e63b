// A node's log, written from the run's events. It has the lines that tell of clients, operators, alarms and peers.
import type { Broker } from '../../../broker/index.ts';
import { EPOCH } from '../../sim/clock.ts';
import { localPid } from '../pids.ts';
import type { Site } from '../site.ts';
import { adminLines } from './admin.ts';
import { ConnectionLines } from './connections.ts';
import { type Line, NodeLines } from './node.ts';

class Log {
  readonly #node: string;
  readonly #connections: ConnectionLines;
  readonly #own: NodeLines;
  #read = 0;
  #text = '';

  constructor({ broker }: Site, node: string) {
    this.#node = node;
    this.#connections = new ConnectionLines(node);
    this.#own = new NodeLines(node, broker.cluster.node(node).limits.totalMemory);
  }

  catchUp(site: Site): string {
    for (const event of site.events().slice(this.#read)) {
      const lines =
        event.type === 'struck'
          ? !event.problem && adminLines(event.effect, this.#node, site.broker.cluster.names[0])
          : (this.#connections.of(event) ?? this.#own.of(event));
      for (const line of lines || []) this.#text += logEntry(EPOCH + event.t, line);
      this.#read++;
    }
    return this.#text;
  }
}

/** The machine asks for the log at each look at its disk, so a run's is kept, by node. */
const logs = new WeakMap<Broker, Map<string, Log>>();

/** As the run goes on, it only grows. */
export function nodeLog(site: Site, node: string): string {
  const byNode = logs.get(site.broker) ?? new Map<string, Log>();
  const log = byNode.get(node) ?? new Log(site, node);
  logs.set(site.broker, byNode.set(node, log));
  return log.catchUp(site);
}

/** Each line of an entry has its time, level and process. */
export function logEntry(time: number, [level, process, text]: Line): string {
  const micros = String(Math.floor((time % 1) * 1000)).padStart(3, '0');
  const stamp = new Date(time).toISOString().replace('T', ' ').replace('Z', `${micros}+00:00`);
  return text
    .split('\n')
    .map((line) => `${stamp} [${level}] ${localPid(process)} ${line}\n`)
    .join('');
}
