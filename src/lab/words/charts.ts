import type { ChartWords } from '../../stage/chart.ts';

const compact = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3, notation: 'compact' });

function duration(ms: number): string {
  if (ms === 0) return '0';
  if (ms >= 120_000) return `${compact.format(ms / 60_000)} min`;
  return ms >= 1_000 ? `${compact.format(ms / 1_000)} s` : `${compact.format(ms)} ms`;
}

export const chartWords: ChartWords = {
  value(value, unit) {
    if (unit === 'ms') return duration(value);
    return (
      compact.format(unit === 'count' ? Math.round(value) : value) + { count: '', perSecond: '/s', percent: '%' }[unit]
    );
  },
  time: duration,
};
