import { select } from 'd3-selection';
import { Announcer } from './announcer.ts';
import { button, element, part, render } from './dom.ts';
import { type Line, linesBefore } from './narration.ts';
import { MOST_LINES, Scrollback } from './scrollback.ts';
import type { Show } from './show.ts';
import { tabs } from './tabs.ts';
import { controls } from './words/controls.ts';
import { seconds } from './words/numbers.ts';
import { code } from './words/sentence.ts';

/** Other parts fill these. */
const OWN_PANES = ['charts', 'dashboard', 'terminal'] as const;

const hasOwnPane = (name: string): name is (typeof OWN_PANES)[number] => OWN_PANES.some((own) => own === name);

export type PanelName = 'message' | 'events' | 'console' | 'frames' | (typeof OWN_PANES)[number];

type Narrated = Pick<Show, 'trace' | 'narration' | 'follow'>;

/** A message's story, the list of events and the console: each shows what has happened by the playhead. */
export class Panels {
  readonly open: (name: PanelName) => void;
  readonly #root: Element;
  readonly #onPickMessage: (message: number) => void;
  readonly #scrollback: Scrollback;
  readonly #announcer: Announcer;
  #name: PanelName;
  #state: { show: Narrated; played: number; selected: number | undefined; playing: boolean } | undefined;

  constructor(root: Element, onPickMessage: (message: number) => void) {
    this.#name = part(root, 'panel-tabs').querySelector<HTMLElement>('[aria-selected="true"]')?.dataset
      .tab as PanelName;
    this.#root = root;
    this.#scrollback = new Scrollback(part(root, 'panel'));
    this.#announcer = new Announcer(part(root, 'announcer'));
    this.#onPickMessage = onPickMessage;
    this.open = tabs(part(root, 'panel-tabs'), (name) => {
      this.#name = name as PanelName;
      const own = hasOwnPane(name) ? name : 'told';
      for (const pane of root.querySelectorAll<HTMLElement>('.panels > [data-part]:not([role="tablist"])'))
        pane.hidden = pane.dataset.part !== own;
      this.#redraw(true);
    });
  }

  update(show: Narrated, played: number, selected: number | undefined, playing: boolean): void {
    const old = this.#state;
    if (old?.show === show && old.played === played && old.selected === selected && old.playing === playing) return;
    this.#state = { show, played, selected, playing };
    if (!old || old.selected !== selected) part(this.#root, 'message-tab').textContent = controls.message(selected);
    this.#redraw(old?.show !== show || old.selected !== selected);
    if (old?.played === played && old.show === show) return;
    const { events } = show.narration;
    const end = linesBefore(events, played);
    const start = playing ? linesBefore(events, old?.played ?? 0) : Math.max(0, end - 1);
    this.#announcer.tell(events.slice(start, end), playing, performance.now());
  }

  #redraw(afresh: boolean): void {
    if (!this.#state || hasOwnPane(this.#name)) return;
    const { show, played, selected, playing } = this.#state;
    const story = this.#name === 'message';
    const source = show.narration[this.#name === 'message' ? 'events' : this.#name];
    const lines = story ? source.filter(({ messages }) => messages.includes(selected ?? 0)) : source;
    const end = linesBefore(lines, played);

    const [panel, list] = [part(this.#root, 'panel'), part(this.#root, 'lines')];
    if (afresh) {
      panel.dataset.panel = this.#name;
      panel.ariaLabel = part(this.#root, `${this.#name}-tab`).textContent;
      list.replaceChildren();
    }
    part(this.#root, 'panel-note').replaceChildren(...this.#note(end));
    const fill = (most: number): void => {
      select(list)
        .selectChildren<HTMLElement, Line>()
        .data(lines.slice(Math.max(0, end - (story ? MOST_LINES : most)), end), ({ event }) => event)
        .join((enter) => enter.append((line) => this.#row(line, !story)));
    };
    this.#scrollback.show(fill, { afresh, playing });
  }

  #note(count: number): (Node | string)[] {
    if (count > MOST_LINES) return [controls.earlier(count - MOST_LINES)];
    if (this.#name !== 'message')
      return count > 0 ? [] : [this.#name === 'console' ? controls.noOutput : controls.noEvents];
    const { show, selected } = this.#state ?? {};
    if (selected === undefined) return [controls.noMessage];
    if (show?.trace.large && show.follow !== selected) return [controls.recoveringStory];
    const info = show?.trace.messages[selected - 1];
    if (!info || count === 0) return [controls.notYetSent];
    const { exchange: _, key: __, subject: ___, body, persistent, ...properties } = info;
    const facts = Object.entries(properties).flatMap(([name, value]) => [
      ` · ${name} `,
      code(typeof value === 'string' ? value : JSON.stringify(value)),
    ]);
    return render([`${controls.body} `, code(body), ...facts, persistent ? '' : ` · ${controls.transient}`]);
  }

  #row({ t, sentence, tone, messages: [message] }: Line, withChip: boolean): HTMLElement {
    const row = element('li', { className: tone ?? '' }, element('span', { className: 'time' }, seconds(t)));
    if (withChip && message !== undefined) {
      const chip = button(String(message), () => this.#onPickMessage(message), 'chip');
      chip.ariaLabel = controls.message(message);
      row.append(chip);
    }
    row.append(element('span', { className: 'sentence' }, ...render(sentence)));
    return row;
  }
}
