// What the dashboard says besides the management UI's own terms.
import { managementTerms } from './management-ui.ts';
import { number } from './numbers.ts';

export { bytes, dashboardChartWords, perSecond, timeOfDay } from './management-ui.ts';

export const dashboard = {
  ...managementTerms,
  pagesLabel: 'Pages of the dashboard',
  range: 'Charts show',
  sortBy: (column: string): string => `Sort by ${column}`,
  more: (count: number): string => `… and ${number(count)} more. Filter or sort to see them.`,
  gone: 'It does not exist at this moment.',
  down: 'No node is running, so there is nothing to show.',
};
