import type { BindingRef } from '../events.ts';
import type { Queue } from '../queues/queue.ts';
import { erlangValue } from '../wire/erlang.ts';
import { plainTable, sortTable, type Table } from '../wire/table.ts';
import type { Exchange } from './exchange.ts';

export class Binding {
  readonly source: Exchange;
  readonly destination: Queue | Exchange;
  readonly key: string;
  readonly arguments: Table;
  /** Equal for two bindings of one source exactly when they are the same binding. */
  readonly id: string;
  /** Every event about it shares this. */
  readonly ref: BindingRef;

  constructor(source: Exchange, destination: Queue | Exchange, key: string, args: Table) {
    this.source = source;
    this.destination = destination;
    this.key = key;
    this.arguments = args.size > 1 ? sortTable(args) : args;
    const value = this.arguments;
    this.id = JSON.stringify([destination.kind, destination.name, key, erlangValue({ type: 'table', value })]);
    const extra = value.size > 0 && { arguments: plainTable(value) };
    this.ref = { source: source.name, destination: destination.name, to: destination.kind, key, ...extra };
  }

  add(): void {
    const { source } = this;
    if (source.outgoing.has(this.id)) return;
    source.outgoing.set(this.id, this);
    source.matcher.add(this);
    this.destination.incoming.add(this);
    source.vhost.runtime.observe?.({ type: 'bound', vhost: source.vhost.name, binding: this.ref });
  }

  remove(): void {
    const { source } = this;
    if (!source.outgoing.delete(this.id)) return;
    source.matcher.remove(this);
    this.destination.incoming.delete(this);
    source.vhost.runtime.observe?.({ type: 'unbound', vhost: source.vhost.name, binding: this.ref });
    if (source.spec.autoDelete && source.outgoing.size === 0) source.delete('auto-delete');
  }
}
