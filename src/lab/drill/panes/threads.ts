import { groups } from 'd3-array';
import type { ThreadDump, Wait } from '../../../drills/evidence.ts';
import { button, element, write } from '../../dom.ts';
import { coloured } from '../../editor/colours.ts';
import { PANES, drill as words } from '../../words/drill.ts';
import { fleetOf } from '../services.ts';
import { chooser, type OpenPane, scroller, toolbar } from './pane.ts';

const MOST_WAITS = 12;

const placeOf = ({ place }: Wait): string => (place ? `${place.file}:${place.line}` : '');

/** All that wait at one line, oldest first. */
function lineView(title: string, waits: Wait[], now: number): HTMLElement {
  const [first] = waits as [Wait];
  const each = waits
    .slice(0, MOST_WAITS)
    .map(({ call, since }) =>
      element('li', {}, call ? element('code', {}, call) : '', ` ${words.waitedFor(now - since)}`),
    );
  if (waits.length > MOST_WAITS) each.push(element('li', {}, words.moreWaits(waits.length - MOST_WAITS)));
  return element(
    'div',
    { className: 'waits' },
    element('p', {}, element('strong', {}, title), element('span', { className: 'quiet' }, placeOf(first))),
    element('pre', {}, ...coloured(first.code)),
    element('ul', {}, ...each),
  );
}

function dumpView({ replica, startedAt, holding, blocked, waits }: ThreadDump, now: number): HTMLElement {
  const state = words.replicaState(startedAt === undefined ? undefined : now - startedAt, holding);
  const lines = [
    ...(blocked ? [lineView(words.blocked, [blocked], now)] : []),
    ...groups(waits, placeOf).map(([, together]) => lineView(words.waitingAt(together.length), together, now)),
  ];
  const idle = lines.length === 0 && startedAt !== undefined;
  const heading = [element('strong', {}, replica), element('span', { className: 'quiet' }, state)];
  return element(
    'div',
    { className: 'card' },
    element('p', { className: 'heading' }, ...heading),
    ...(idle ? [element('p', { className: 'waits' }, words.idle)] : lines),
  );
}

/** A dump is of one moment, and stays as it was taken. */
export const threadsPane: OpenPane = (box, desk) => {
  const again = (): void => void desk.attempt(take);
  const [label, service] = chooser(words.service, fleetOf(desk), again);
  const [taken, list] = [element('span', { className: 'quiet' }), scroller('cards', PANES.threads)];
  box.replaceChildren(
    toolbar(label, button(words.takeDump, again), taken),
    list,
    element('p', { className: 'footnote' }, words.threadKey),
  );
  async function take(): Promise<void> {
    if (!service.value) return;
    const { dumps } = await desk.incident.look({ at: 'threads', service: service.value });
    const { now } = desk.incident.status;
    write(taken, words.takenAt(now));
    list.replaceChildren(...(dumps.length > 0 ? dumps.map((dump) => dumpView(dump, now)) : [words.noReplicas]));
  }
  return {
    show(sight) {
      if (sight?.at === 'threads') service.value = sight.service;
      return take();
    },
  };
};
