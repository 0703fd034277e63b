import type { Connection } from '../../playground/connect.ts';
import { add, remove, replace } from '../../playground/edits.ts';
import { freshThing, type Kind } from '../../playground/fresh.ts';
import type { Sketch } from '../../playground/sketch.ts';
import { fitsStage, focusOn } from '../../playground/staging.ts';
import type { Thing } from '../../playground/things.ts';
import type { Effect } from '../../sim/intervention.ts';
import type { Target } from '../../stage/frame.ts';
import { part } from '../dom.ts';
import type { Report } from '../telling/verdicts.ts';
import { Auditorium } from './auditorium.ts';
import { Hands } from './hands.ts';
import type { Work } from './library.ts';
import type { PlaygroundManifest } from './manifest.ts';
import { markOf } from './marks.ts';
import type { Playground } from './playground.ts';
import { SketchChooser } from './sketch-chooser.ts';
import { TabStrip } from './tab-strip.ts';
import { SIDE_TABS, VIEWS } from './tabs.ts';
import { Toolbar } from './toolbar.ts';

/** Brings the markup of Playground.astro to life: every change passes through here, to be saved, run and shown. */
export class Page implements Playground {
  outcome: Playground['outcome'] = {};
  readonly #root: HTMLElement;
  readonly #auditorium: Auditorium;
  readonly #chooser: SketchChooser;
  readonly #hands: Hands;
  readonly #toolbar: Toolbar;
  readonly #strips: TabStrip[];

  constructor(root: HTMLElement) {
    this.#root = root;
    const manifest: PlaygroundManifest = JSON.parse(part(root, 'manifest').textContent);
    this.#auditorium = new Auditorium(root, manifest, this);
    this.#chooser = new SketchChooser(this.#auditorium.runner, {
      switched: () => this.#switched(),
      renamed: () => this.#refresh(),
      say: (text, tone) => this.say(text, tone),
      storage: (trouble) => Object.assign(part(root, 'warning'), { hidden: !trouble, textContent: trouble ?? '' }),
    });
    this.#hands = new Hands(root, this);
    this.#strips = [
      new TabStrip(root, part(root, 'side-tabs'), SIDE_TABS, this),
      new TabStrip(root, part(root, 'view-tabs'), VIEWS, this),
    ];
    this.#toolbar = new Toolbar(
      root,
      {
        undo: () => this.#work.canUndo && this.#change((work) => work.undo()),
        redo: () => this.#work.canRedo && this.#change((work) => work.redo()),
        share: async () => (await import('./dialogs.ts')).share(root, this.sketch),
        browse: async () => (await import('./dialogs.ts')).browse(root, this.#chooser),
        'clear-faults': () => this.edit({ ...this.sketch, history: [] }),
        'run-shared': () => this.run(),
      },
      {
        add: (kind) => this.add(kind),
        rename: (name) =>
          this.#change(
            (work) => Object.assign(work, { sketch: { ...work.sketch, name: name || work.sketch.name } }),
            false,
          ),
        stage: (vhost) => this.#amend({ focus: { vhost } }, 'playhead'),
      },
    );
    part(root, 'dismiss').onclick = () => this.say('');
    root.inert = true;
    void this.#chooser.start();
  }

  get #work(): Work {
    return this.#chooser.current();
  }

  get sketch(): Sketch {
    return this.#work.sketch;
  }

  get selected(): Thing | undefined {
    return this.#work.selected;
  }

  edit(next: Sketch, selected?: Thing): void {
    const focus = selected && focusOn(next, selected);
    this.#change((work) => work.edit(focus ? { ...next, focus } : next, selected));
  }

  type(file: string, text: string): void {
    if (text === this.sketch.files[file]) return;
    this.#change(
      (work) => work.edit({ ...work.sketch, files: { ...work.sketch.files, [file]: text } }, undefined, file),
      false,
    );
  }

  run(): void {
    this.#amend({ unread: false }, 'start');
  }

  record(history: Sketch['history']): void {
    this.#change((work) => work.edit({ ...work.sketch, history }), false);
  }

  add(kind: Kind): void {
    const thing = freshThing(this.sketch, kind, this.selected);
    this.edit(add(this.sketch, thing), thing);
    this.showTab('build');
  }

  join({ old, thing }: Connection): void {
    if (old === thing) this.select(thing);
    else this.edit(old ? replace(this.sketch, old, thing.item) : add(this.sketch, thing), thing);
    this.showTab('build');
  }

  remove(thing: Thing): void {
    this.edit(remove(this.sketch, thing));
    part(this.#root, 'undo').focus({ preventScroll: true });
  }

  open(sketch: Sketch): Promise<void> {
    return this.#chooser.open(sketch);
  }

  select(thing: Thing | undefined, reveal = false): void {
    this.#work.selected = thing;
    const focus = thing && !markOf(part(this.#root, 'stage'), this.sketch, thing) && focusOn(this.sketch, thing);
    if (focus) this.#amend({ focus }, 'playhead');
    if (reveal) this.showTab('build');
    this.#refresh();
  }

  async toForm(): Promise<void> {
    await this.#strips[0]?.show('build');
    this.#root.querySelector('[data-pane="build"]')?.dispatchEvent(new Event('summoned'));
  }

  strike(target: Target): void {
    void this.#auditorium.house.pick(target);
  }

  async act(effect: Effect): Promise<void> {
    this.showTab('stage');
    await this.#auditorium.house.intervene({ effect });
  }

  showTab(name: string): void {
    for (const strip of this.#strips) void strip.show(name);
  }

  say(text: string, tone?: 'good' | 'bad'): void {
    Object.assign(part(this.#root, 'notice'), { textContent: text, className: tone ?? '' });
  }

  drawn(): void {
    this.#hands.update();
  }

  reported(report: Report | undefined): void {
    this.outcome = { report };
    void this.#strips[0]?.refresh();
  }

  /** A change that is no edit: it is not undone, and does not make an example or a link the reader's own. */
  #amend(fields: Partial<Sketch>, from: 'start' | 'playhead'): void {
    const work = this.#work;
    work.sketch = { ...work.sketch, ...fields };
    if (work.kept) this.#chooser.library.save(work);
    this.#auditorium.run(from);
    this.#refresh();
  }

  #change(change: (work: Work) => void, runs = true): void {
    change(this.#work);
    this.#chooser.library.save(this.#work);
    if (runs) this.#auditorium.run('playhead');
    this.#refresh();
  }

  #switched(): void {
    const { sketch } = this;
    this.#root.inert = false;
    this.#auditorium.clear();
    this.#auditorium.run('start');
    this.showTab(sketch.unread ? 'code' : 'build');
    this.showTab(fitsStage(sketch) || sketch.actors.length > 0 ? 'stage' : 'map');
    this.#refresh();
  }

  #refresh(): void {
    this.#hands.cancel();
    this.#toolbar.update(this.#work);
    this.#auditorium.redraw();
    for (const strip of this.#strips) void strip.refresh();
  }
}
