/** In milliseconds: of the whole process, which counts its workers, unless `usage` is a thread's. */
export async function cpuTime(work: () => unknown, usage = process.cpuUsage): Promise<number> {
  const start = usage();
  await work();
  const { user, system } = usage(start);
  return (user + system) / 1000;
}
