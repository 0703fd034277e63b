import { greatest } from 'd3-array';
import type { Envelope, PlainTable } from '../../../../broker/index.ts';
import { TABLE } from '../../../ops/definitions/file.ts';
import { type Atlas, atlasOf, placesIn, vhostsIn } from '../../../playground/atlas.ts';
import { journeyOf } from '../../../playground/journey.ts';
import { stageVhost } from '../../../playground/staging.ts';
import { button, element, offerOptions, render } from '../../dom.ts';
import { routing as words } from '../../words/topology.ts';
import type { Mount } from '../playground.ts';
import { textInput } from '../text-input.ts';
import { tellJourney } from './journey-view.ts';
import { showOnMap } from './spotlight.ts';
import './topology.css';

export const mount: Mount = (root, playground) => {
  const vhost = element('select');
  const exchange = textInput({ placeholder: words.defaultExchange, maxLength: 255 });
  const names = element('datalist', { id: 'exchange-names' });
  const key = textInput({ maxLength: 255 });
  const headers = textInput({ placeholder: '{"region": "eu"}' });
  const answer = element('div', { role: 'status' });
  exchange.setAttribute('list', names.id);

  const envelope = (): Envelope | undefined => {
    const table = tableIn(headers.value);
    if (!table) answer.replaceChildren(element('p', { className: 'bad' }, ...render(words.badHeaders)));
    return table && { exchange: exchange.value, key: key.value, headers: table };
  };
  const ask = (event: Event): void => {
    event.preventDefault();
    const asked = envelope();
    if (!asked) return;
    const journey = journeyOf(playground.sketch, vhost.value, asked);
    const entrance = { vhost: vhost.value, kind: 'exchange', name: asked.exchange } as const;
    answer.replaceChildren(...tellJourney(playground.sketch, entrance, journey));
    if (!journey.refusal) showOnMap(playground, { ...entrance, message: asked });
  };
  const send = (): void => {
    const asked = envelope();
    if (!asked) return;
    const { sketch } = playground;
    const { headers, ...address } = asked;
    const login = { node: sketch.nodes[0], vhost: vhost.value, user: 'guest', password: 'guest' };
    if (stageVhost(sketch) !== vhost.value) playground.edit({ ...sketch, focus: { vhost: vhost.value } });
    void playground.act({ type: 'publish-message', ...login, ...address, properties: { headers }, bytes: [] });
  };

  let atlas: Atlas;
  const suggest = (): void => {
    const region = atlas.get(vhost.value);
    const all = region ? placesIn(region).filter(({ kind, name }) => kind === 'exchange' && name !== '') : [];
    names.replaceChildren(...all.map(({ name }) => element('option', { value: name })));
    if (!region?.exchange.has(exchange.value) || !key.value) {
      const busiest = greatest(all, ({ outgoing }) => outgoing.length);
      exchange.value = busiest?.name ?? '';
    }
    answer.replaceChildren();
  };
  vhost.onchange = suggest;

  const fields = { vhost, exchange, key, headers };
  const labels = Object.entries(fields).map(([name, field]) =>
    element('label', {}, words[name as keyof typeof fields], field),
  );
  const buttons = [element('button', { className: 'primary' }, words.ask), button(words.send, send)];
  const form = element('form', { onsubmit: ask }, ...labels, names, element('div', { className: 'row' }, ...buttons));
  // An answer left standing would be read as the new question's.
  form.oninput = () => answer.replaceChildren();
  root.append(element('div', { className: 'topology' }, element('h2', {}, words.heading), form, answer));

  return () => {
    if (atlas === atlasOf(playground.sketch)) return;
    atlas = atlasOf(playground.sketch);
    offerOptions(vhost, vhostsIn(atlas));
    suggest();
  };
};

function tableIn(text: string): PlainTable | undefined {
  try {
    return TABLE.parse(JSON.parse(text.trim() || '{}'));
  } catch {
    return undefined;
  }
}
