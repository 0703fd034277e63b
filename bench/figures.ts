// Taking, checking and printing figures.

/** In milliseconds: of the whole process, which counts its workers, unless `usage` is a thread's. */
export async function cpuTime(work: () => unknown, usage = process.cpuUsage): Promise<number> {
  const start = usage();
  await work();
  const { user, system } = usage(start);
  return (user + system) / 1000;
}

export function collectGarbage(): void {
  if (!globalThis.gc) throw new Error('Run this with npm run bench, which passes --expose-gc.');
  globalThis.gc();
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

export function expectCount(what: string, got: number, wanted: number): void {
  if (got !== wanted) throw new Error(`${what}: counted ${got}, not ${wanted}.`);
}

export const perSecond = (rate: number): string => `${Math.round(rate).toLocaleString('en')}/s`;

export const verdict = (met: boolean): string => (met ? 'met' : 'MISSED');
