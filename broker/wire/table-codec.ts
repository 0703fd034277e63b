import { DecodeError, type Reader } from './reader.ts';
import { EMPTY_TABLE, type Field, type SmallInteger, type Table } from './table.ts';
import type { Writer } from './writer.ts';

/** Tables and arrays inside one another. The limit keeps every walk over a table off the end of the stack. */
const MAX_DEPTH = 100;

const TAGS: Record<Field['type'], string> = {
  bool: 't',
  byte: 'b',
  unsignedbyte: 'B',
  short: 's',
  unsignedshort: 'u',
  signedint: 'I',
  unsignedint: 'i',
  long: 'l',
  float: 'f',
  double: 'd',
  decimal: 'D',
  longstr: 'S',
  binary: 'x',
  array: 'A',
  timestamp: 'T',
  table: 'F',
  void: 'V',
};
const TYPES = new Map(
  [...Object.entries(TAGS), ['long', 'L'] as const].map(([type, tag]) => [tag.charCodeAt(0), type as Field['type']]),
);
const SIZES: Record<SmallInteger, number> = {
  byte: 1,
  unsignedbyte: 1,
  short: 2,
  unsignedshort: 2,
  signedint: 4,
  unsignedint: 4,
};

export function readTable(reader: Reader, depth = 0): Table {
  const section = reader.section();
  if (section.done) return EMPTY_TABLE;
  const table = new Map<string, Field>();
  while (!section.done) {
    const name = section.text(1);
    const field = readField(section, depth + 1);
    if (!table.has(name)) table.set(name, field);
  }
  return table;
}

let repeated = { bytes: new Uint8Array(4), table: EMPTY_TABLE };

/** For a table that is most often the same as last time, as what a client says of itself is. */
export function readRepeatedTable(reader: Reader): Table {
  const { bytes, position, end } = reader;
  const { length } = repeated.bytes;
  if (length <= end - position && repeated.bytes.every((byte, i) => byte === bytes[position + i])) reader.skip(length);
  else repeated = { table: readTable(reader), bytes: bytes.slice(position, reader.position) };
  return repeated.table;
}

function readField(reader: Reader, depth: number): Field {
  if (depth > MAX_DEPTH) throw new DecodeError(`tables are nested more than ${MAX_DEPTH} deep`);
  const tag = reader.unsigned(1);
  const type = TYPES.get(tag);
  switch (type) {
    case undefined:
      throw new DecodeError(`there is no field type ${tag}`);
    case 'longstr':
      return { type, value: reader.text(4) };
    case 'bool':
      return { type, value: reader.unsigned(1) !== 0 };
    case 'long':
      return { type, value: narrow(reader.view(8).getBigInt64(0)) };
    case 'timestamp':
      return { type, value: readTimestamp(reader) };
    case 'float':
      return { type, value: reader.view(4).getFloat32(0) };
    case 'double':
      return { type, value: reader.view(8).getFloat64(0) };
    case 'decimal':
      return { type, value: { places: reader.unsigned(1), digits: reader.unsigned(4) } };
    case 'binary': {
      const { bytes, position, end } = reader.section();
      return { type, value: bytes.slice(position, end) };
    }
    case 'array': {
      const value: Field[] = [];
      for (const section = reader.section(); !section.done; ) value.push(readField(section, depth + 1));
      return { type, value };
    }
    case 'table':
      return { type, value: readTable(reader, depth) };
    case 'void':
      return { type, value: null };
    default: {
      const value = reader.unsigned(SIZES[type]);
      const spareBits = 32 - 8 * SIZES[type];
      return { type, value: type.startsWith('unsigned') ? value : (value << spareBits) >> spareBits };
    }
  }
}

export function readTimestamp(reader: Reader): number | bigint {
  return narrow(reader.view(8).getBigUint64(0));
}

function narrow(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

export function writeTable(writer: Writer, table: Table): void {
  const start = writer.reserve(4);
  for (const [name, field] of table) {
    writer.text(1, name);
    writeField(writer, field);
  }
  writer.endSection(start);
}

export function writeLong(writer: Writer, value: number | bigint): void {
  writer.view(8).setBigInt64(0, BigInt(value));
}

function writeField(writer: Writer, field: Field): void {
  writer.unsigned(1, TAGS[field.type].charCodeAt(0));
  switch (field.type) {
    case 'longstr':
      writer.text(4, field.value);
      break;
    case 'bool':
      writer.unsigned(1, Number(field.value));
      break;
    case 'long':
    case 'timestamp':
      writeLong(writer, field.value);
      break;
    case 'float':
      writer.view(4).setFloat32(0, field.value);
      break;
    case 'double':
      writer.view(8).setFloat64(0, field.value);
      break;
    case 'decimal':
      writer.unsigned(1, field.value.places);
      writer.unsigned(4, field.value.digits);
      break;
    case 'binary':
      writer.unsigned(4, field.value.length);
      writer.append(field.value);
      break;
    case 'array': {
      const start = writer.reserve(4);
      for (const item of field.value) writeField(writer, item);
      writer.endSection(start);
      break;
    }
    case 'table':
      writeTable(writer, field.value);
      break;
    case 'void':
      break;
    default:
      writer.unsigned(SIZES[field.type], field.value);
  }
}
