import AxeBuilder from '@axe-core/playwright';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

const foundBy = async (axe) =>
  (await axe.analyze()).violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]);

/** The sandbox's frames show nothing. */
export const wcagViolations = (page, within = 'html') =>
  foundBy(new AxeBuilder({ page }).include(within).exclude('iframe').withTags(WCAG_22_AA));

/** By axe's default rules, which include its best practices. */
export const axeViolations = (page, within) => foundBy(new AxeBuilder({ page }).include(within));
