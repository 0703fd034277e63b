import { type Finding, TOPICS, type Topic } from '../../../playground/review/findings.ts';
import { review } from '../../../playground/review/review.ts';
import { button, element, render } from '../../dom.ts';
import { omission } from '../../words/definitions.ts';
import { number } from '../../words/numbers.ts';
import { particulars, TOPIC_WORDS, review as words } from '../../words/review.ts';
import type { Mount, Playground } from '../playground.ts';
import { paged } from './paged.ts';
import { showOnMap } from './spotlight.ts';
import './topology.css';

const FIRST = 4;
const MOST_IN_LOOP = 8;

export const mount: Mount = (root, playground) => {
  const panel = root.appendChild(element('div', { className: 'topology' }));
  let shown: Finding[] | undefined;
  return () => {
    const findings = review(playground.sketch);
    if (findings === shown) return;
    shown = findings;
    const { omissions } = playground.sketch;
    panel.replaceChildren(
      element('h2', {}, words.summary(findings.length)),
      element('p', { className: 'aside' }, words.scope),
      ...[...Map.groupBy(findings, ({ topic }) => topic)].map(([topic, all]) => section(topic, all, playground)),
    );
    if (omissions.length === 0) return;
    const list = paged(omissions, 2 * FIRST, (left) => render(omission(left)));
    panel.append(element('section', { className: 'finding' }, heading(words.leftOut, omissions.length), list));
  };
};

const heading = (title: string, count: number): HTMLElement =>
  element('h3', {}, title, count > 1 ? element('span', { className: 'count' }, ` × ${number(count)}`) : '');

function section(topic: Topic, findings: Finding[], playground: Playground): HTMLElement {
  const { level, lesson } = TOPICS[topic];
  const { title, why } = TOPIC_WORDS[topic];
  return element(
    'section',
    { className: `finding ${level}` },
    element('p', { className: 'level' }, words.levels[level]),
    heading(title, findings.length),
    paged(findings, FIRST, (finding) => line(finding, playground)),
    element('p', { className: 'aside' }, why, ' ', element('a', { href: `../${lesson}/` }, words.lesson)),
  );
}

function line(finding: Finding, playground: Playground): (Node | string)[] {
  const { vhost, kind, name } = finding.about;
  const onMap = (kind === 'queue' || kind === 'exchange') && finding.topic !== 'refused';
  const subject = onMap
    ? button(name, () => showOnMap(playground, { vhost, kind, name }), 'name')
    : element('strong', {}, name);
  const where = vhost === '/' ? '' : element('span', { className: 'aside' }, ` (${vhost})`);
  if (!('queues' in finding) || !Array.isArray(finding.queues))
    return [subject, where, ' ', ...render(particulars(finding))];
  const onward = [
    ...finding.queues.slice(1, MOST_IN_LOOP),
    ...(finding.queues.length > MOST_IN_LOOP ? ['…'] : []),
    name,
  ];
  return [subject, where, ...onward.map((queue) => ` → ${queue}`)];
}
