import type { Connection } from '../../playground/connect.ts';
import type { Sketch } from '../../playground/sketch.ts';
import type { Thing } from '../../playground/things.ts';
import type { Target } from '../../stage/frame.ts';
import { part } from '../dom.ts';
import { playground as words } from '../words/playground.ts';
import { Connector } from './connector.ts';
import { Handle } from './handle.ts';
import { endOf, MARKS, markOf, NODES, targetOf, thingOf } from './marks.ts';

/** A press that moves further than this, in pixels, is a drag. */
const SLACK = 6;

export interface Deeds {
  readonly sketch: Sketch;
  readonly selected: Thing | undefined;
  select(thing: Thing | undefined, reveal?: boolean): void;
  join(connection: Connection): void;
  remove(thing: Thing): void;
  /** Takes the reader to the selected thing's form. */
  toForm(): void;
  strike(target: Target): void;
  say(text: string): void;
}

/** What a mouse, a finger and a keyboard do to the things on the stage. */
export class Hands {
  readonly #stage: HTMLElement;
  readonly #deeds: Deeds;
  readonly #connector: Connector;
  readonly #handle: Handle;
  #press: { mark: Element; x: number; y: number } | undefined;
  /** It lasts through the click that ends a drag. */
  #dragged = false;
  #placed: { selected: Thing | undefined; mark: SVGElement | undefined } | undefined;

  constructor(root: HTMLElement, deeds: Deeds) {
    const stage = part(root, 'stage');
    this.#stage = stage;
    this.#deeds = deeds;
    this.#connector = new Connector(root);
    this.#handle = new Handle(root, {
      edit: () => deeds.toForm(),
      connect: (mark) => (this.#begin(mark)[0] as SVGElement | undefined)?.focus({ preventScroll: true }),
      strike: (mark) => deeds.strike(targetOf(mark) as Target),
      remove: () => deeds.selected && deeds.remove(deeds.selected),
    });
    const scenery = stage.querySelector('.scenery') as HTMLElement;
    const markAt = (target: EventTarget | null): Element | null => (target as Element | null)?.closest(MARKS) ?? null;

    scenery.addEventListener('pointerdown', ({ target, clientX: x, clientY: y, button }) => {
      const mark = button === 0 && markAt(target);
      this.#press = mark ? { mark, x, y } : undefined;
      this.#dragged = false;
    });
    document.addEventListener('pointermove', (event) => this.#drag(event));
    document.addEventListener('pointercancel', () => this.#release(null));
    document.addEventListener('pointerup', ({ clientX, clientY }) =>
      this.#release(document.elementsFromPoint(clientX, clientY).map(markAt).find(Boolean) ?? null),
    );
    scenery.addEventListener('click', ({ target, detail }) => {
      const mark = markAt(target);
      if (this.#dragged && detail > 0) return;
      // A screen reader clicks with no press.
      if (mark) return detail === 0 && this.#choose(mark);
      if (this.#connector.active) this.#connector.end();
      else if (!(target as Element).closest('.flights, .resting, .stand-ins')) deeds.select(undefined);
    });
    stage.addEventListener('keydown', (event) => this.#key(event, markAt(event.target)));
    const refresh = (): void => {
      this.#placed = undefined;
      this.update();
    };
    new ResizeObserver(refresh).observe(stage);
    scenery.addEventListener('scroll', refresh);
  }

  /** After each drawing, which may have made the marks anew. */
  update(): void {
    for (const mark of this.#stage.querySelectorAll<SVGElement>(`${NODES}:not([data-editable])`)) {
      const [kind, name = ''] = (mark.dataset.node as string).split(/:(.*)/s);
      const attributes = {
        role: 'button',
        tabindex: '0',
        'aria-description': words.mark[kind as keyof typeof words.mark](name),
        'data-editable': '',
      };
      for (const [attribute, value] of Object.entries(attributes)) mark.setAttribute(attribute, value);
      this.#placed = undefined;
    }
    const { sketch, selected } = this.#deeds;
    const placed = this.#placed;
    if (placed && placed.selected === selected && (!selected || placed.mark?.isConnected)) return;
    this.#placed = { selected, mark: selected && markOf(this.#stage, sketch, selected) };
    this.#handle.attach(this.#placed.mark, selected);
  }

  cancel(): void {
    this.#connector.end();
  }

  #begin(mark: Element): Element[] {
    const from = endOf(this.#deeds.sketch, mark);
    return from ? this.#connector.begin(this.#deeds.sketch, from) : [];
  }

  #drag({ clientX: x, clientY: y, pointerType }: PointerEvent): void {
    const press = this.#press;
    // A finger that moves is scrolling the page.
    if (!press || pointerType === 'touch' || Math.hypot(x - press.x, y - press.y) < SLACK) return;
    if (!this.#dragged) this.#begin(press.mark);
    this.#dragged = true;
    if (this.#connector.active) this.#connector.stretch(press.mark, x, y);
  }

  #release(over: Element | null): void {
    const press = this.#press;
    this.#press = undefined;
    if (!press) return;
    if (this.#dragged) this.#finish(over);
    if (over === press.mark) this.#choose(over);
  }

  #finish(mark: Element | null): void {
    const connection = this.#connector.end(mark);
    if (connection) this.#deeds.join(connection);
  }

  #choose(mark: Element): void {
    if (this.#connector.active) {
      this.#finish(mark);
      return;
    }
    const [thing, target] = [thingOf(this.#deeds.sketch, mark), targetOf(mark)];
    this.#deeds.select(thing, true);
    if (!thing && target) this.#deeds.strike(target);
    else if (!thing) this.#deeds.say(words.notInSketch);
  }

  #key(event: KeyboardEvent, mark: Element | null): void {
    const { key } = event;
    if (key === 'Escape' && !(event.target as Element).closest('.menu')) {
      this.#placed?.mark?.focus();
      if (this.#connector.active) this.#connector.end();
      else this.#deeds.select(undefined);
    }
    if (!mark) return;
    if (key === 'Enter' || key === ' ') {
      const connecting = this.#connector.active;
      this.#choose(mark);
      if (connecting) this.#deeds.toForm();
      else this.#handle.focus();
    }
    const doomed = (key === 'Delete' || key === 'Backspace') && thingOf(this.#deeds.sketch, mark);
    if (doomed) this.#deeds.remove(doomed);
  }
}
