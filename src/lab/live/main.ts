import { element } from '../dom.ts';
import { live } from '../words/live.ts';
import { LiveStage } from './live-stage.ts';
import { markup } from './markup.ts';

const light = matchMedia('(prefers-color-scheme: light)');
light.onchange = () => {
  document.documentElement.dataset.theme = light.matches ? 'light' : 'dark';
};
light.dispatchEvent(new Event('change'));

document.title = `${live.title} | Warren`;
document.body.append(element('main', { innerHTML: markup() }));
new LiveStage(document.querySelector('warren-lab') as Element);
