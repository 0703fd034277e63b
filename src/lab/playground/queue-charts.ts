import type { Thing } from '../../playground/things.ts';
import { ChartsPanel } from '../charts-panel.ts';
import type { Show } from '../show.ts';
import { playground as words } from '../words/playground.ts';

/** The charts of the selected queue, or of a selected consumer's, or else of all queues together. */
export class QueueCharts {
  readonly #panel: ChartsPanel;
  readonly #captions: NodeListOf<Element>;
  #chosen: { from: Show; queue: string | undefined; show: Show } | undefined;

  constructor(root: Element) {
    this.#panel = new ChartsPanel(root);
    this.#captions = root.querySelectorAll('[data-part="charted"]');
  }

  update(show: Show, time: number, selected: Thing | undefined): void {
    const queue =
      selected?.section === 'queues'
        ? selected.item.name
        : selected && 'queue' in selected.item
          ? selected.item.queue
          : undefined;
    if (this.#chosen?.from !== show || this.#chosen.queue !== queue) {
      const own = show.plots.flatMap((plot) => {
        const [name = '', of] = plot.name.split(/:(.*)/s);
        return queue !== undefined && of === queue ? [{ ...plot, name }] : [];
      });
      for (const caption of this.#captions) caption.textContent = own.length > 0 ? (queue as string) : words.allQueues;
      this.#chosen = { from: show, queue, show: own.length > 0 ? { ...show, plots: own } : show };
    }
    this.#panel.update(this.#chosen.show, show.choreography.virtualTime(time));
  }
}
