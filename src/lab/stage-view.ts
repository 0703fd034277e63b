import { tellOfWork } from '../sandbox/at-work.ts';
import type { Trace } from '../sim/trace.ts';
import type { Target } from '../stage/frame.ts';
import { type Moment, Stage, type TimedTrace } from '../stage/stage.ts';
import { StandIns } from '../stage/stand-ins.ts';
import type { StageWords } from '../stage/words.ts';
import { part, prefersStillness } from './dom.ts';
import type { LabText } from './manifest.ts';
import { StageTools } from './stage-tools.ts';
import { Tempo } from './tempo.ts';
import { stageWords } from './words/stage.ts';

const WIDTH_STEP = 40;
/** How many times in a beat the timeline and the panels follow a stage that is not crowded. */
const BRISK = 3;

/** The page holds a diagram for each direction, and CSS shows one. This draws on the one shown, and hears its clicks. */
export class StageView {
  /** Whether events come too fast to be drawn one by one. */
  #crowded = false;
  #turn: number | undefined;
  #shown: { svg: SVGSVGElement; stage: Stage } | undefined;
  /** The last drawing, if the run was playing and the stage has kept its size since. */
  #drawn: { beat: string; played: number } | undefined;
  readonly #standIns = new StandIns();
  readonly #tempo = new Tempo();
  readonly #tools: StageTools;
  readonly #redraw: () => void;

  constructor(
    root: Element,
    { width, text, words }: { width: number; text: Pick<LabText, 'units'>; words?: StageWords },
    onPick: (target: Target, mark: Element) => void,
    onTurn: () => void,
  ) {
    const svgs = { across: part<SVGSVGElement>(root, 'across'), down: part<SVGSVGElement>(root, 'down') };
    const area = part(root, 'stage');
    this.#tools = new StageTools(svgs);
    this.#redraw = onTurn;
    svgs.down.after(this.#standIns.anchor);
    let setUp = '';
    const refit = (): void => {
      this.#drawn = undefined;
      const direction = getComputedStyle(svgs.across).display === 'none' ? 'down' : 'across';
      // In a window narrower than the build drew for, the diagram closes up before its text shrinks.
      const room = Math.min(width, Math.floor(area.clientWidth / WIDTH_STEP) * WIDTH_STEP);
      const wanted = direction === 'down' ? direction : `${room}`;
      if (wanted === setUp) return;
      setUp = wanted;
      const svg = svgs[direction];
      this.#shown = { svg, stage: new Stage(svg, words ?? stageWords(text.units), direction, room, this.#tools) };
      onTurn();
    };
    new ResizeObserver(refit).observe(area);

    const pick = (event: Event, only?: (target: Target) => boolean): void => {
      const mark = (event.target as Element).closest('[data-target]');
      const target: Target | undefined = mark ? JSON.parse(mark.getAttribute('data-target') as string) : undefined;
      if (mark && target && (!only || only(target))) onPick(target, mark);
    };
    // A moving message may be gone before the button comes up.
    let pressedMessage = false;
    area.addEventListener('pointerdown', (event) => {
      pressedMessage = false;
      pick(event, ({ kind }) => {
        pressedMessage = kind === 'message';
        return pressedMessage;
      });
    });
    area.addEventListener('click', (event) => pick(event, () => !pressedMessage));
    area.addEventListener('keydown', (event) => {
      if (!(event.target instanceof SVGElement) || (event.key !== 'Enter' && event.key !== ' ')) return;
      event.preventDefault();
      pick(event);
    });
  }

  /** Resolves once the code that draws this run has come. */
  prepare(trace: Trace): Promise<unknown> | undefined {
    return this.#tools.fetchFor(trace);
  }

  /** Whether to draw what surrounds the stage in this frame. Its turns fall between the beats, to spare a slow machine. */
  takeTurn(speed: number): boolean {
    const last = this.#turn;
    this.#turn = speed ? Math.round(this.#tempo.beats * (this.#crowded ? 1 : BRISK)) : undefined;
    return !speed || this.#turn !== last;
  }

  /** Given the `speed` of a playing run, this is called in every frame. It draws on each beat, and at each event unless the stage is crowded. */
  draw(run: TimedTrace, moment: Moment, speed = 0): void {
    this.#tempo.follow(speed ? Number(document.timeline.currentTime) : undefined);
    const fetching = this.prepare(run.trace);
    // Until then, the last drawing stays.
    if (fetching) return void fetching.then(this.#redraw);
    if (!this.#shown) return;
    const { svg, stage } = this.#shown;
    const { time, scene, selected } = moment;
    const [last, beat] = [this.#drawn, `${Math.floor(this.#tempo.beats)} ${speed} ${selected}`];
    if (last?.beat === beat && (this.#crowded || last.played === scene.played)) return;
    this.#drawn = speed ? { beat, played: scene.played } : undefined;

    tellOfWork();
    const still = prefersStillness();
    const standIns = speed && !still ? this.#standIns : undefined;
    this.#standIns.during(time, speed, () => {
      this.#crowded = stage.draw(run, { ...moment, still, standIns });
    });
    if (speed && !last) this.#standIns.alignWith(svg);
  }
}
