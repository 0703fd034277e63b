// A topology of any size: the whole of a vhost, one thing with its neighbours, or a message's path.
import {
  type Atlas,
  atlasOf,
  type Place,
  placeAt,
  placesIn,
  type Region,
  search,
  vhostsIn,
} from '../../../playground/atlas.ts';
import { along, around, MOST_PLACES, whole } from '../../../playground/excerpts.ts';
import { journeyOf } from '../../../playground/journey.ts';
import { TOPICS } from '../../../playground/review/findings.ts';
import { review } from '../../../playground/review/review.ts';
import { button, element, offerOptions } from '../../dom.ts';
import { routing, map as words } from '../../words/topology.ts';
import type { Mount } from '../playground.ts';
import { textInput } from '../text-input.ts';
import { inBlocks, linked, nameOf } from './drawing.ts';
import { paged } from './paged.ts';
import { detailsOf, kindOf } from './place-view.ts';
import { type Subject, spotlight } from './spotlight.ts';
import { Viewport } from './viewport.ts';
import './topology.css';

const FIRST_FOUND = 20;

export const mount: Mount = (root, playground) => {
  const query = textInput({ type: 'search', placeholder: words.search, ariaLabel: words.search });
  const vhost = element('select', { ariaLabel: routing.vhost });
  const found = element('div', { className: 'found', hidden: true });
  const details = element('div', { className: 'details' });
  const viewport = new Viewport((place) => pick(place));
  let atlas: Atlas | undefined;
  let faulty = new Set<Place>();

  const moveTo = (subject: Subject | undefined): void => {
    spotlight.subject = subject;
    found.hidden = true;
    draw();
  };
  const pick = ({ vhost, kind, name }: Place): void => {
    moveTo({ vhost, kind, name });
    details.querySelector('h2')?.focus({ preventScroll: true });
  };
  const note = (text: string): HTMLElement => element('p', { className: 'aside' }, text);

  function draw(): void {
    if (!atlas) return;
    const { subject } = spotlight;
    const centre = subject && placeAt(atlas, subject);
    if (centre) vhost.value = centre.vhost;
    const region = atlas.get(vhost.value) ?? (atlas.get('/') as Region);
    if (centre) {
      const excerpt = subject.message
        ? along(region, centre, journeyOf(playground.sketch, centre.vhost, subject.message))
        : around(centre);
      viewport.show({ drawing: linked(excerpt, viewport.aspect), centre, faulty });
      const about = subject.message ? [note(words.path)] : detailsOf(centre, playground, pick);
      details.replaceChildren(...about, ...(excerpt.hidden > 0 ? [note(words.notDrawn(excerpt.hidden))] : []));
      return;
    }
    const places = placesIn(region);
    const many = places.length > MOST_PLACES;
    viewport.show({
      drawing: many ? inBlocks(places, viewport.aspect) : linked(whole(places), viewport.aspect),
      centre,
      faulty,
    });
    details.replaceChildren(note(words.overview(region.queue.size, places.length - region.queue.size, many)));
  }

  const matches = (): Place[] => (atlas ? search(atlas, query.value) : []);
  const list = (): void => {
    const places = matches();
    const line = (place: Place) => [
      button(nameOf(place), () => pick(place), 'name'),
      kindOf(place),
      vhost.hidden ? '' : element('span', { className: 'aside' }, ` (${place.vhost})`),
    ];
    found.replaceChildren(
      element('p', { role: 'status', className: 'aside' }, words.found(places.length)),
      paged(places, FIRST_FOUND, line),
    );
    found.hidden = false;
  };
  Object.assign(query, { oninput: list, onclick: list });
  query.onkeydown = ({ key, isComposing }) => {
    const [first] = key === 'Enter' && !isComposing ? matches() : [];
    if (first) pick(first);
    if (key === 'ArrowDown') list();
  };
  const finder = element('div', { className: 'search' }, query, found);
  finder.onkeydown = ({ key }) => {
    if (key !== 'Escape') return;
    query.focus();
    found.hidden = true;
  };
  for (const type of ['pointerdown', 'focusin']) {
    document.addEventListener(type, ({ target }) => {
      if (!finder.contains(target as Node)) found.hidden = true;
    });
  }
  vhost.onchange = () => moveTo(undefined);

  const zoomer = (sign: string, ariaLabel: string, steps: number) =>
    Object.assign(
      button(sign, () => viewport.zoomBy(steps)),
      { ariaLabel },
    );
  const tools = [
    button(words.whole, () => moveTo(undefined)),
    zoomer('−', words.zoomOut, -1),
    zoomer('+', words.zoomIn, 1),
    button(words.fit, () => viewport.fit()),
  ];
  const bar = element('div', { className: 'row' }, finder, vhost, ...tools);
  root.append(element('div', { className: 'topology map' }, bar, viewport.canvas, details));

  const update = (): void => {
    const latest = atlasOf(playground.sketch);
    if (latest === atlas) return;
    atlas = latest;
    const faults = review(playground.sketch).filter(({ topic }) => TOPICS[topic].level === 'fault');
    faulty = new Set(
      faults.flatMap(({ about }) =>
        about.kind === 'queue' || about.kind === 'exchange'
          ? (latest.get(about.vhost)?.[about.kind].get(about.name) ?? [])
          : [],
      ),
    );
    offerOptions(vhost, vhostsIn(atlas));
    vhost.hidden = vhost.length < 2;
    draw();
  };
  spotlight.onMove = () => {
    update();
    draw();
    // On a phone the map is out of sight of the review. A message's path is also told where it was asked for.
    if (!spotlight.subject?.message) viewport.canvas.scrollIntoView({ block: 'nearest' });
  };
  return update;
};
