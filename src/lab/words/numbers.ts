const grouped = new Intl.NumberFormat('en-US');

export const number = (count: number): string => grouped.format(count);

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;

export const seconds = (ms: number): string => (Math.floor(ms) / 1000).toFixed(3);

export const clockTime = (ms: number): string =>
  `${String(Math.floor(ms / 60_000)).padStart(2, '0')}:${seconds(ms % 60_000).padStart(6, '0')}`;

/** A length of time in its two largest units. */
export function largestUnits(ms: number, names: Record<'d' | 'h' | 'min' | 's' | 'ms', string>): string {
  const s = Math.floor(ms / 1000);
  const units: [number, string][] = [
    [Math.floor(s / 86_400), names.d],
    [Math.floor(s / 3_600) % 24, names.h],
    [Math.floor(s / 60) % 60, names.min],
    [s % 60, names.s],
  ];
  const first = units.findIndex(([count]) => count > 0);
  if (first < 0) return `${Math.floor(ms)} ${names.ms}`;
  const shown = units.slice(first, first + 2).filter(([count]) => count > 0);
  return shown.map((unit) => unit.join(' ')).join(' ');
}
