// What the commands that take columns share. A column that is null is one that the model has no figure for.

import { notModelled } from '../output.ts';
import { channelProcess, connectionProcess } from '../pids.ts';
import type { Call, Command } from './command.ts';
import { invalid } from './failures.ts';
import { NOTHING, type Term } from './terms.ts';

export type Columns<Row> = Record<string, ((row: Row, call: Call) => Term) | null>;

interface Listing<Row> extends Pick<Command, 'banner'> {
  rows(call: Call): Row[];
  columns: Columns<Row>;
  usual: string;
  /** The columns come in their own order, whatever the order in which they were asked for. */
  fixedOrder?: boolean;
}

export function listing<Row>({ rows, columns, usual, fixedOrder, banner }: Listing<Row>): Command {
  const asked = ({ args }: Call): string[] => [...new Set((args.join() || usual).split(/[, ]/).filter(Boolean))];
  return {
    takes: 'column*',
    table: 'table',
    columns: Object.keys(columns),
    banner,
    check(call) {
      const unknown = asked(call).filter((name) => !Object.hasOwn(columns, name));
      if (unknown.length > 0) throw invalid(`Info key(s) ${unknown.sort()} are not supported`);
      const missing = asked(call).find((name) => !columns[name]);
      if (missing) throw notModelled(`the column ${missing}`);
    },
    run(call) {
      const names = fixedOrder ? Object.keys(columns).filter((name) => asked(call).includes(name)) : asked(call);
      return rows(call).map((row) =>
        Object.fromEntries(names.map((name) => [name, columns[name]?.(row, call) ?? NOTHING])),
      );
    },
  };
}

type KeyOf<Row, Value> = { [Key in keyof Row]: Row[Key] extends Value ? Key : never }[keyof Row] & string;

/** Columns that are the row's own fields. */
export function own<Row>(...names: KeyOf<Row, Term | null>[]): Columns<Row> {
  return Object.fromEntries(names.map((name) => [name, (row: Row) => (row[name] as Term | null) ?? NOTHING]));
}

export const each = <Row>(names: string, column: Columns<Row>[string]): Columns<Row> =>
  Object.fromEntries(names.split(' ').map((name) => [name, column]));

export function pid({ cluster }: Call, node: string, process: number): Term {
  const text = `<${node}.${Math.floor(cluster.node(node).startedAt / 1000)}.${process}.0>`;
  return { text, erlang: `<14037.${process}.0>`, json: `Pid(#PID<14037.${process}.0>)` };
}

export const connectionPid = (call: Call, node: string, id: number): Term => pid(call, node, connectionProcess(id));

export const channelPid = (call: Call, node: string, id: number, number: number): Term =>
  pid(call, node, channelProcess(id, number));
