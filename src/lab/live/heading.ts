import type { Present } from '../../live/feed.ts';
import { offerOptions, part, render, write } from '../dom.ts';
import { live } from '../words/live.ts';
import type { LiveTrace } from './archive.ts';
import { rateOf } from './live-show.ts';
import type { Lit } from './spotlight.ts';

/** What is written round the live stage: the broker's address, the vhost on show, and what the stage leaves out. */
export class Heading {
  vhost = '/';
  readonly #root: Element;
  readonly #vhosts: HTMLSelectElement;
  #chosen = false;
  #shown: { trace: LiveTrace; played: number } | undefined;

  constructor(root: Element, onVhost: () => void) {
    this.#root = root;
    this.#vhosts = part(root, 'vhost');
    this.#vhosts.onchange = () => {
      this.#chosen = true;
      onVhost();
    };
  }

  /** Until the reader chooses, the stage goes where the clients are. */
  vhostToShow(busiest: string | undefined): string {
    this.vhost = this.#chosen ? this.#vhosts.value : (busiest ?? this.vhost);
    this.#vhosts.value = this.vhost;
    return this.vhost;
  }

  showPresent({ url, vhosts, connections }: Present): void {
    write(part(this.#root, 'url'), url);
    write(part(this.#root, 'connections'), live.connected(connections));
    part(this.#root, 'waiting').replaceChildren(...render(live.waiting(url)));
    offerOptions(this.#vhosts, vhosts);
    part(this.#root, 'vhost-field').hidden = vhosts.length < 2;
  }

  /** Gives whether there is anything to draw. */
  showScene(trace: LiveTrace, played: number, lit: Lit): boolean {
    const scenery = part(this.#root, 'scenery');
    if (this.#shown?.trace === trace && this.#shown.played === played) return !scenery.hidden;
    this.#shown = { trace, played };
    const drawable = lit.trace.events.some(({ type }) => type.endsWith('-declared') || type === 'process-started');
    scenery.hidden = !drawable;
    part(this.#root, 'waiting').hidden = drawable;
    const usual = trace.large
      ? live.tooFast(rateOf(trace, played, 'published'), rateOf(trace, played, 'delivered'))
      : live.invitation;
    const notes = [drawable && usual, lit.unused > 0 && live.unused(lit.unused)];
    write(part(this.#root, 'note'), notes.filter(Boolean).join(' '));
    return drawable;
  }

  warn(text: string | undefined): void {
    Object.assign(part(this.#root, 'warning'), { hidden: text === undefined, textContent: text ?? '' });
  }
}
