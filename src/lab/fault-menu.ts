import type { Effect, Intervention } from '../sim/intervention.ts';
import type { ServiceMode } from '../sim/services/service.ts';
import type { Target } from '../stage/frame.ts';
import type { Scene } from '../stage/scene.ts';
import { button, element, part } from './dom.ts';
import { nodeChoices } from './node-choices.ts';
import { controls } from './words/controls.ts';

export type Deed = Omit<Intervention, 'at'>;

/** AMQP gives a key one byte for its length. */
const KEY_BYTES = 255;
const GAP = 6;

/** Gives the faults for a thing where they are not a lab's, or a text that says why there are none. */
export type OwnFaults = (target: Target) => [label: string, deed: Deed][] | string | undefined;

/** Offers the faults that fit a thing, beside that thing. */
export class FaultMenu {
  readonly #area: HTMLElement;
  readonly #menu: HTMLElement;
  readonly #own: OwnFaults | undefined;
  #close: ((deed?: Deed) => void) | undefined;

  constructor(root: Element, own?: OwnFaults) {
    this.#own = own;
    this.#area = part(root, 'stage');
    this.#menu = part(root, 'menu');
    document.addEventListener('pointerdown', ({ target }) => this.#menu.contains(target as Node) || this.#close?.());
    this.#menu.addEventListener('keydown', ({ key }) => key === 'Escape' && this.#close?.());
    this.#menu.addEventListener('focusout', ({ relatedTarget }) => {
      if (relatedTarget && !this.#menu.contains(relatedTarget as Node)) this.#close?.();
    });
  }

  /** Resolves to what the learner chose, if anything. */
  ask(target: Exclude<Target, { kind: 'message' }>, scene: Scene): Promise<Deed | undefined> {
    this.#close?.();
    const selector = `[data-target="${CSS.escape(JSON.stringify(target))}"]`;
    const mark = [...this.#area.querySelectorAll<SVGElement>(selector)].find(
      (found) => found.getBoundingClientRect().width > 0,
    );
    const menu = this.#menu;
    menu.replaceChildren(...this.#choices(target, scene));
    menu.ariaLabel = mark?.getAttribute('aria-description') ?? null;
    menu.hidden = false;
    mark?.setAttribute('aria-expanded', 'true');
    this.#placeBeside(
      (target.kind === 'broker' || target.kind === 'node' ? mark?.querySelector('text') : mark) ?? this.#area,
    );
    (menu.querySelector<HTMLElement>('input, button') ?? menu).focus();

    return new Promise((resolve) => {
      this.#close = (deed) => {
        this.#close = undefined;
        if (menu.contains(document.activeElement)) mark?.focus({ preventScroll: true });
        menu.hidden = true;
        mark?.removeAttribute('aria-expanded');
        resolve(deed);
      };
    });
  }

  #placeBeside(anchor: Element): void {
    const [area, mark] = [this.#area.getBoundingClientRect(), anchor.getBoundingClientRect()];
    const { offsetWidth, offsetHeight, style } = this.#menu;
    const left = Math.max(GAP, Math.min(mark.left - area.left, area.width - offsetWidth - GAP));
    const below = mark.bottom + GAP + offsetHeight <= innerHeight;
    style.left = `${left}px`;
    style.top = `${(below ? mark.bottom + GAP : mark.top - GAP - offsetHeight) - area.top}px`;
  }

  #choices(target: Exclude<Target, { kind: 'message' }>, scene: Scene): HTMLElement[] {
    const choice = (label: string, deed: Deed): HTMLElement => button(label, () => this.#close?.(deed));
    const excuse = (text: string): HTMLElement[] => [element('p', {}, text)];
    const own = this.#own?.(target);
    if (own) return typeof own === 'string' ? excuse(own) : own.map(([label, deed]) => choice(label, deed));
    if (target.kind === 'service') {
      const modes = Object.entries(controls.serviceModes) as [ServiceMode, string][];
      return modes
        .filter(([mode]) => mode !== (scene.modes.get(target.name) ?? 'normal'))
        .map(([mode, label]) => choice(label, { effect: { type: 'set-service', service: target.name, mode } }));
    }
    if (target.kind === 'node' || target.kind === 'link')
      return nodeChoices(target, scene.cluster).map(([label, effect]) => choice(label, { effect }));
    if (target.kind !== 'actor' && !scene.cluster.anyRunning) return excuse(controls.brokerDown);
    if (target.kind === 'broker') {
      return [
        choice(controls.restartBroker, { effect: { type: 'restart-broker' } }),
        choice(controls.crashBroker, { effect: { type: 'restart-broker', crash: true } }),
      ];
    }
    if (target.kind === 'binding') {
      const { binding } = target;
      return [
        this.#keyForm(controls.bindingKey, binding.key, (key) => ({ type: 'rebind', binding, key })),
        choice(controls.unbind, { effect: { type: 'unbind', binding } }),
      ];
    }

    const actor = target.name;
    const [state, member] = [scene.actors.get(actor), scene.trace.actors[actor]];
    const kill: Effect = { type: 'kill', actor };
    const running = state?.status === 'running';
    const consumes = member?.kind === 'consumer' || (member?.kind === 'program' && member.side === 'consumer');
    const choices = [
      state?.key !== undefined &&
        this.#keyForm(controls.routingKey, state.key, (key) => ({ type: 'set-key', actor, key })),
      running && choice(controls.killNow, { effect: kill }),
      consumes && !state?.armed && choice(controls.killBeforeAck, { effect: kill, trigger: { actor, on: 'ack' } }),
      running && state.connections.size > 0 && choice(controls.cut, { effect: { type: 'cut', actor } }),
    ].filter((offered) => offered !== false);
    return choices.length > 0 ? choices : excuse(controls.notRunning);
  }

  #keyForm(label: string, value: string, effectOf: (key: string) => Effect): HTMLElement {
    const input = element('input', { value, spellcheck: false, autocomplete: 'off', autocapitalize: 'off' });
    const problem = element('p', { role: 'alert' });
    const form = element(
      'form',
      {},
      element('label', {}, label, input),
      element('button', { className: 'primary' }, controls.apply),
      problem,
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      const bytes = new TextEncoder().encode(input.value).length;
      if (bytes > KEY_BYTES) problem.textContent = controls.keyTooLong(bytes, KEY_BYTES);
      else this.#close?.({ effect: effectOf(input.value) });
    };
    return form;
  }
}
