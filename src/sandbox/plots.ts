import type { Chart, Lab } from '../authoring/lab.ts';
import type { Outcome, Settings } from '../grading/outcome.ts';
import type { Sample } from '../grading/series.ts';
import type { Plot } from './playback.ts';
import type { Pulse } from './protocol.ts';

/** Measures a lab's charts. `runWith` gives the undisturbed run under other settings, for a sweep. */
export async function plotsOf(
  { charts = {} }: Lab,
  run: Outcome,
  runWith: (settings: Settings) => Promise<Outcome>,
  pulse: Pulse,
): Promise<Plot[]> {
  const plots: Plot[] = [];
  for (const [name, chart] of Object.entries(charts)) {
    // Measuring a long run takes time too, and must not be taken for a busy loop.
    pulse();
    const { unit, reference } = chart;
    const swept = 'sweep' in chart && { sweep: chart.sweep };
    plots.push({ name, unit, reference, ...swept, lines: await linesOf(chart, run, runWith) });
  }
  return plots;
}

async function linesOf(
  chart: Chart,
  run: Outcome,
  runWith: (settings: Settings) => Promise<Outcome>,
): Promise<Plot['lines']> {
  if (!('sweep' in chart)) return Object.entries(chart.lines).map(([name, series]) => ({ name, samples: series(run) }));
  const runs: [number, Outcome][] = [];
  const values = new Set([...chart.values, Number(run.settings[chart.sweep])].sort((a, b) => a - b));
  for (const value of values) runs.push([value, await runWith({ ...run.settings, [chart.sweep]: value })]);
  return Object.entries(chart.lines).map(([name, measure]) => ({
    name,
    samples: runs.map(([value, other]): Sample => [value, measure(other)]),
  }));
}
