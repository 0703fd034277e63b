// The live stage is served with no site build, so this is the markup of a lab's Astro components, cut down.
import { controls } from '../words/controls.ts';
import { LANGUAGES } from '../words/languages.ts';
import { live } from '../words/live.ts';
import { language } from '../words/site.ts';

const otherLanguages = Object.values(LANGUAGES)
  .filter((each) => each !== LANGUAGES[language])
  .map(({ tag, name, folder }) => `<a href="/${folder}" lang="${tag}">${name}</a>`);

const speeds = [0.25, 0.5, 1, 2, 4, 16].map(
  (speed) => `<option value="${speed}" ${speed === 1 ? 'selected' : ''}>${speed}×</option>`,
);

export const markup = (): string => `
<header><h1><span>Warren</span> ${live.title}</h1> ${otherLanguages.join(' ')}</header>
<warren-lab>
  <section class="frame" aria-label="${live.title}">
    <div class="bar heading">
      <code data-part="url"></code>
      <span class="quiet spring" data-part="connections"></span>
      <label data-part="vhost-field" hidden>${live.vhost} <select data-part="vhost"></select></label>
      <button type="button" data-part="clear">${live.clear}</button>
      <p data-part="warning" role="alert" hidden></p>
    </div>
    <div class="stage" data-part="stage">
      <div class="scenery" data-part="scenery">
        <svg data-part="across" role="group" aria-label="${controls.stage}"></svg>
        <svg data-part="down" role="group" aria-label="${controls.stage}"></svg>
      </div>
      <p data-part="waiting" hidden></p>
      <div class="footnote">
        <p data-part="note"></p>
        <button type="button" data-part="as-text" aria-expanded="false">${controls.asText}</button>
      </div>
      <ul data-part="stage-text" aria-label="${controls.stage}" hidden></ul>
      <div class="menu" data-part="menu" role="dialog" tabindex="-1" hidden></div>
    </div>
    <div class="bar transport">
      <button type="button" class="back" data-part="back" aria-label="${controls.stepBack}">${controls.step}</button>
      <button type="button" class="primary" data-part="play">${controls.pause}</button>
      <button type="button" class="forward" data-part="forward" aria-label="${controls.stepForward}">${controls.step}</button>
      <div class="scrubber">
        <div data-part="fault-marks" aria-hidden="true"></div>
        <input type="range" data-part="scrubber" aria-label="${controls.time}" min="0" max="1" step="any" value="0">
      </div>
      <span class="time-shown"><span data-part="clock"></span></span>
      <select data-part="speed" aria-label="${controls.speed}">${speeds.join('')}</select>
      <button type="button" data-part="go-live"></button>
    </div>
    <div class="panels">
      <div role="tablist" data-part="panel-tabs">
        <button type="button" role="tab" data-tab="message" data-part="message-tab" aria-selected="false" tabindex="-1">${controls.message()}</button>
        <button type="button" role="tab" data-tab="events" data-part="events-tab" aria-selected="true">${controls.events}</button>
      </div>
      <div data-part="told"><div class="panel" data-part="panel" role="tabpanel" aria-label="${controls.events}" tabindex="0">
        <p class="quiet" data-part="panel-note"></p>
        <ol data-part="lines"></ol>
      </div></div>
    </div>
  </section>
  <p class="sr-only" data-part="announcer" aria-live="polite"></p>
</warren-lab>`;
