// How the system's commands write tables, sizes and times.
import { linesOf } from '../output.ts';

/** Columns one `gap` apart. `align` has an `r` for each that is set to the right. */
export function table(rows: readonly (readonly (string | number)[])[], align = '', gap = ' '): string {
  const widths = (rows[0] ?? []).map((_, i) => Math.max(...rows.map((row) => String(row[i]).length)));
  const pad = (cell: string | number, i: number): string =>
    align[i] === 'r' ? String(cell).padStart(widths[i] as number) : String(cell).padEnd(widths[i] as number);
  return linesOf(rows.map((row) => row.map(pad).join(gap).trimEnd()));
}

/** As `ls -h` and `df -h` round: upwards. */
export function humanSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  const scaled = bytes / 1024 ** power;
  if (power === 0) return String(bytes);
  return (scaled <= 9.9 ? (Math.ceil(scaled * 10) / 10).toFixed(1) : Math.ceil(scaled)) + ' KMGT'.charAt(power);
}

export const shortTime = (time: number): string =>
  new Date(time).toUTCString().replace(/^\w+, (\d+) (\w+) \d+ (\S+) GMT$/, '$2 $1 $3');
