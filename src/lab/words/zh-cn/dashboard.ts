import type * as en from '../dashboard.ts';
import { managementTerms } from '../management-ui.ts';
import { number } from '../numbers.ts';

export { bytes, dashboardChartWords, perSecond, timeOfDay } from '../management-ui.ts';

export const dashboard: typeof en.dashboard = {
  ...managementTerms,
  pagesLabel: '仪表盘的页面',
  range: '图表范围',
  sortBy: (column) => `按 ${column} 排序`,
  more: (count) => `……还有 ${number(count)} 个，过滤或排序后可见。`,
  gone: '此刻它并不存在。',
  down: '没有节点在运行，所以没有内容可显示。',
};
