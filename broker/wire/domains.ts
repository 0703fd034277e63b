// The types that method fields and basic properties are made of.
import type { Reader } from './reader.ts';
import { EMPTY_TABLE, type Table } from './table.ts';
import { readRepeatedTable, readTable, readTimestamp, writeLong, writeTable } from './table-codec.ts';
import type { Writer } from './writer.ts';

export interface Domain<T> {
  /** What a reserved field holds. */
  blank: T;
  read(reader: Reader): T;
  write(writer: Writer, value: T): void;
}

export type ValueOf<D> = D extends Domain<infer T> ? T : boolean;

const unsigned = (size: number): Domain<number> => ({
  blank: 0,
  read: (reader) => reader.unsigned(size),
  write: (writer, value) => writer.unsigned(size, value),
});

const text = (lengthSize: 1 | 4): Domain<string> => ({
  blank: '',
  read: (reader) => reader.text(lengthSize),
  write: (writer, value) => writer.text(lengthSize, value),
});

export const octet = unsigned(1);
export const short = unsigned(2);
export const long = unsigned(4);
export const longlong = unsigned(8);
export const shortstr = text(1);
export const longstr = text(4);
export const table: Domain<Table> = { blank: EMPTY_TABLE, read: readTable, write: writeTable };
export const clientTable: Domain<Table> = { ...table, read: readRepeatedTable };
export const timestamp: Domain<number | bigint> = { blank: 0, read: readTimestamp, write: writeLong };
/** Neighbouring bits share an octet, so the method codec handles them itself. */
export const bit = 'bit';
