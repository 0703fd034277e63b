import { part } from '../dom.ts';
import { drawMatch } from './view.ts';

/** Redraws the markup of TopicMatcher.astro as the reader types. */
export class TopicMatcherElement extends HTMLElement {
  connectedCallback(): void {
    const [pattern, key] = [part<HTMLInputElement>(this, 'pattern'), part<HTMLInputElement>(this, 'key')];
    const draw = (): void => drawMatch(this, pattern.value, key.value);
    this.oninput = draw;
    for (const example of this.querySelectorAll('button')) {
      example.onclick = () => {
        pattern.value = example.dataset.pattern ?? '';
        key.value = example.dataset.key ?? '';
        draw();
      };
    }
    // The reader may have typed before this script arrived.
    draw();
  }
}
