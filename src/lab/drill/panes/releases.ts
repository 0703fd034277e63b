import { structuredPatch } from 'diff';
import { MONITORING } from '../../../drills/drill.ts';
import type { Release, ServiceStatus } from '../../../drills/protocol.ts';
import type { Files } from '../../../sandbox/runner.ts';
import { button, element, render } from '../../dom.ts';
import { coloured } from '../../editor/colours.ts';
import { PANES, drill as words } from '../../words/drill.ts';
import { plain, type Sentence } from '../../words/sentence.ts';
import { type Desk, worded } from '../desk.ts';
import { filesOf } from '../env-file.ts';
import { type OpenPane, type Pane, scroller } from './pane.ts';

const TAGS: Record<string, 'ins' | 'del' | undefined> = { '+': 'ins', '-': 'del' };

function diffView(before: Files, after: Files): HTMLElement {
  const hunks = Object.keys({ ...before, ...after }).flatMap((file) =>
    structuredPatch(file, file, before[file] ?? '', after[file] ?? '', '', '', { context: 2 }).hunks.flatMap(
      ({ newStart, lines }) => [
        element('span', { className: 'quiet' }, `${file}:${newStart}`),
        ...lines.map((line) =>
          element(TAGS[line.charAt(0)] ?? 'span', {}, `${line.charAt(0)} `, ...coloured(line.slice(1))),
        ),
      ],
    ),
  );
  return element('pre', { className: 'diff' }, ...(hunks.length > 0 ? hunks : [words.noChange]));
}

function card(title: Sentence, about: string, action: HTMLElement, ...rest: HTMLElement[]): HTMLElement {
  const text = element(
    'p',
    {},
    element('strong', {}, ...render(title)),
    element('span', { className: 'quiet' }, about),
  );
  return element('div', { className: 'card' }, element('div', { className: 'heading' }, text, action), ...rest);
}

/** A list of cards that is made again after each release. */
function listing(box: HTMLElement, { incident }: Desk, title: string, cards: () => HTMLElement[]): Pane {
  const list = scroller('cards', title);
  box.replaceChildren(list);
  let drawn = '';
  return {
    refresh() {
      const state = incident.status.services.map(({ releases }) => releases.length).join();
      if (state === drawn) return;
      drawn = state;
      // The button that was pressed is about to go.
      if (list.contains(document.activeElement)) list.focus({ preventScroll: true });
      list.replaceChildren(...cards());
    },
  };
}

function messageOf(desk: Desk, { origin }: Release): Sentence {
  if (origin?.type === 'patch') return worded(desk, desk.text.changes[origin.change]);
  if (origin?.type === 'roll-back') return [words.rolledBack(origin.version)];
  return [origin ? words.edited : words.firstRelease];
}

export const deploysPane: OpenPane = (box, desk) => {
  const { incident } = desk;
  const cards = (): HTMLElement[] =>
    incident.status.services
      // Monitoring is of no interest until someone has changed it.
      .filter(({ releases, replicas }) => releases.length > 1 || replicas.length > 0)
      .flatMap(({ name, releases }) =>
        releases.map((release, i) => ({ service: name, release, before: releases[i - 1], live: !releases[i + 1] })),
      )
      .sort((a, b) => b.release.at - a.release.at || b.release.version - a.release.version)
      .map(({ service, release, before, live }) => {
        const { version, at, byLearner } = release;
        const when = words.releasedAt(at, incident.briefing.opened, byLearner);
        const action = live
          ? element('span', { className: 'badge good' }, words.running)
          : button(words.rollBack(version), () => void desk.operate({ type: 'roll-back', service, version }));
        const diff = before ? [diffView(filesOf(before), filesOf(release))] : [];
        return card(messageOf(desk, release), `${service} ${words.version(version)} · ${when}`, action, ...diff);
      });
  return {
    ...listing(box, desk, PANES.deploys, cards),
    show: async () => void (await incident.look({ at: 'deploys' })),
  };
};

function patchCards(desk: Desk, { name, patches, releases }: ServiceStatus): HTMLElement[] {
  return patches.map(({ change, result, deployedIn }) => {
    const title = worded(desk, desk.text.changes[change]);
    if (deployedIn)
      return card(title, name, element('span', { className: 'badge good' }, words.deployedIn(deployedIn)));
    if (!result) return card(title, name, element('span', { className: 'quiet' }, words.patchDoesNotFit));
    const deploy = button(words.deploy, () => void desk.operate({ type: 'patch', change }));
    deploy.ariaLabel = `${words.deploy}: ${plain(title)}`;
    return card(title, name, deploy, diffView(filesOf(releases.at(-1) as Release), filesOf(result)));
  });
}

export const patchesPane: OpenPane = (box, desk) => {
  const ofAlert = element('details');
  desk.expectDeploy();
  return listing(box, desk, PANES.patches, () => {
    const cardsOf = (monitoring: boolean): HTMLElement[] =>
      desk.incident.status.services.flatMap((each) =>
        (each.name === MONITORING) === monitoring ? patchCards(desk, each) : [],
      );
    const [cards, rules] = [cardsOf(false), cardsOf(true)];
    ofAlert.replaceChildren(element('summary', {}, words.alertPatches), ...rules);
    const intro = element(
      'p',
      { className: 'quiet' },
      cards.length + rules.length > 0 ? words.patchesIntro : words.noPatches,
    );
    return [intro, ...cards, ...(rules.length > 0 ? [ofAlert] : [])];
  });
};
