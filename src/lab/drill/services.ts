import { MONITORING } from '../../drills/drill.ts';
import { MOST_REPLICAS, type ServiceStatus } from '../../drills/protocol.ts';
import { button, element, offerOptions, part, render, write } from '../dom.ts';
import { drill as words } from '../words/drill.ts';
import { plain } from '../words/sentence.ts';
import { type Desk, worded } from './desk.ts';

/** The services that have replicas. */
export const fleetOf = ({ incident }: Desk): string[] =>
  incident.status.services.map(({ name }) => name).filter((name) => name !== MONITORING);

/** Each service's state, and what can be done to it without a deploy. */
export class Services {
  readonly #desk: Desk;
  readonly #rows: Map<string, (status: ServiceStatus) => void>;
  readonly #queues: [from: HTMLSelectElement, to: HTMLSelectElement];

  constructor(root: Element, desk: Desk) {
    this.#desk = desk;
    this.#rows = new Map(fleetOf(desk).map((service) => [service, this.#addRow(part(root, 'fleet'), service)]));
    const [from, to] = [part<HTMLSelectElement>(root, 'move-from'), part<HTMLSelectElement>(root, 'move-to')];
    const count = part<HTMLInputElement>(root, 'move-count');
    this.#queues = [from, to];
    part(root, 'move').onsubmit = (event) => {
      event.preventDefault();
      const some = count.value !== '' && { count: count.valueAsNumber };
      void desk.operate({ type: 'move-messages', from: from.value, to: to.value, ...some });
    };
  }

  update(): void {
    const { services, queues } = this.#desk.incident.status;
    for (const status of services) this.#rows.get(status.name)?.(status);
    const [from, to] = this.#queues;
    offerOptions(from, queues);
    // Each starts on its first option, and the two must differ.
    offerOptions(to, queues.toReversed());
  }

  #addRow(list: Element, service: string): (status: ServiceStatus) => void {
    const desk = this.#desk;
    const [, purpose] = Object.entries(desk.text.services).find(([key]) => plain(worded(desk, key)) === service) ?? [];
    const [version, state] = [element('code'), element('span')];
    const lights = element('span', { className: 'lights', ariaHidden: 'true' });
    const range = { min: '0', max: String(MOST_REPLICAS), required: true };
    const wanted = element('input', { type: 'number', ariaLabel: words.replicasOf(service), ...range });
    const restart = button(words.restart, () => void desk.operate({ type: 'restart', service }));
    restart.ariaLabel = words.of(words.restart, service);
    const scale = element('button', { ariaLabel: words.of(words.scale, service) }, words.scale);
    const form = element('form', {}, wanted, scale, restart);
    form.onsubmit = (event) => {
      event.preventDefault();
      void desk.operate({ type: 'scale', service, replicas: wanted.valueAsNumber });
    };
    const about = element('p', { className: 'quiet' }, ...render(worded(desk, purpose)));
    const heading = element('p', {}, element('strong', {}, service), version, lights, state);
    list.append(element('li', {}, element('div', {}, heading, about), form));

    return ({ replicas, releases }) => {
      const restarts = replicas.reduce((sum, each) => sum + each.restarts, 0);
      write(version, words.version(releases.at(-1)?.version ?? 0));
      write(state, words.up(replicas.filter(({ up }) => up).length, replicas.length, restarts));
      lights.replaceChildren(...replicas.map(({ up }) => element('i', { className: up ? 'up' : 'down' })));
      if (wanted.defaultValue === String(replicas.length)) return;
      wanted.defaultValue = String(replicas.length);
      form.reset();
    };
  }
}
