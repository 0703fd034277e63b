import type { Sight } from '../../drills/evidence.ts';
import { part } from '../dom.ts';
import { tabs } from '../tabs.ts';
import type { PANES } from '../words/drill.ts';
import type { Desk } from './desk.ts';
import { whileLoading } from './loading.ts';
import { graphsPane } from './panes/graphs.ts';
import type { OpenPane, Pane } from './panes/pane.ts';

type PaneName = keyof typeof PANES;

/** Each is fetched when its tab is first opened. */
const PANE_CODE: Record<PaneName, (desk: Desk) => Promise<OpenPane>> = {
  graphs: async () => graphsPane,
  dashboard: async () => (await import('./panes/dashboard.ts')).dashboardPane,
  async terminal({ incident }) {
    // An empty line brings the shell into the worker.
    const [{ terminalPane }, { prompt }] = await Promise.all([
      import('./panes/terminal.ts'),
      incident.enter(undefined, ''),
    ]);
    return terminalPane(prompt);
  },
  logs: async () => (await import('./panes/logs.ts')).serviceLogPane,
  'broker-log': async () => (await import('./panes/logs.ts')).brokerLogPane,
  packets: async () => (await import('./panes/logs.ts')).packetsPane,
  threads: async () => (await import('./panes/threads.ts')).threadsPane,
  deploys: async () => (await import('./panes/releases.ts')).deploysPane,
  patches: async () => (await import('./panes/releases.ts')).patchesPane,
  source: async () => (await import('./panes/source.ts')).sourcePane,
};

/** The tabs of evidence. Only the one on show is kept up to date, so only what is seen counts as looked at. */
export class Evidence {
  readonly #root: HTMLElement;
  readonly #desk: Desk;
  readonly #select: (name: PaneName) => void;
  readonly #panes = new Map<PaneName, Pane>();
  #name: PaneName = 'graphs';
  #wanted: Sight | undefined;
  /** How far the incident had got when the pane last looked. */
  #seen = '';

  constructor(root: Element, desk: Desk) {
    this.#root = part(root, 'evidence');
    this.#desk = desk;
    const packets = part(root, 'packets-tab');
    if (desk.incident.briefing.packets) packets.hidden = false;
    else packets.remove();
    this.#select = tabs(part(root, 'evidence-tabs'), (name) => void desk.attempt(() => this.#open(name as PaneName)));
    this.#select('graphs');
  }

  goTo(sight: Sight): void {
    this.#wanted = sight;
    this.#select(sight.at);
    this.#root.scrollIntoView({ block: 'nearest' });
  }

  update(): void {
    const pane = this.#panes.get(this.#name);
    if (pane?.refresh && this.#moved()) void this.#desk.attempt(async () => pane.refresh?.());
  }

  #moved(): boolean {
    const { now, interventions } = this.#desk.incident.file;
    const before = this.#seen;
    this.#seen = `${now} ${interventions.length}`;
    return before !== this.#seen;
  }

  async #open(name: PaneName): Promise<void> {
    const sight = this.#wanted;
    this.#wanted = undefined;
    this.#name = name;
    const box = this.#root.querySelector(`[data-pane="${name}"]`) as HTMLElement;
    for (const each of this.#root.querySelectorAll<HTMLElement>('[data-pane]')) each.hidden = each !== box;
    const open = await whileLoading(box, PANE_CODE[name](this.#desk));
    if (name !== this.#name) return;
    const pane = this.#panes.get(name) ?? open(box, this.#desk);
    this.#panes.set(name, pane);
    this.#moved();
    await pane.show?.(sight);
    await pane.refresh?.();
  }
}
