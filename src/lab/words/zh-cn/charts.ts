import type * as en from '../charts.ts';

const compact = new Intl.NumberFormat('zh-CN', { maximumSignificantDigits: 3, notation: 'compact' });

function duration(ms: number): string {
  if (ms === 0) return '0';
  if (ms >= 120_000) return `${compact.format(ms / 60_000)} 分`;
  return ms >= 1_000 ? `${compact.format(ms / 1_000)} 秒` : `${compact.format(ms)} ms`;
}

export const chartWords: typeof en.chartWords = {
  value(value, unit) {
    if (unit === 'ms') return duration(value);
    return (
      compact.format(unit === 'count' ? Math.round(value) : value) + { count: '', perSecond: '/秒', percent: '%' }[unit]
    );
  },
  time: duration,
};
