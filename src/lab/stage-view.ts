import type { Trace } from '../sim/trace.ts';
import type { StageWords, Target } from '../stage/frame.ts';
import { type Moment, type Performance, Stage } from '../stage/stage.ts';
import { part } from './dom.ts';
import type { LabText } from './manifest.ts';
import { StageTools } from './stage-tools.ts';
import { stageWords } from './words/stage.ts';

const WIDTH_STEP = 40;

/** The page holds a diagram for each direction, and CSS shows one. This draws on the one shown, and hears its clicks. */
export class StageView {
  #stage: Stage | undefined;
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
    let setUp = '';
    const refit = (): void => {
      const direction = getComputedStyle(svgs.across).display === 'none' ? 'down' : 'across';
      // In a window narrower than the build drew for, the diagram closes up before its text shrinks.
      const room = Math.min(width, Math.floor(area.clientWidth / WIDTH_STEP) * WIDTH_STEP);
      const wanted = direction === 'down' ? direction : `${room}`;
      if (wanted === setUp) return;
      setUp = wanted;
      this.#stage = new Stage(svgs[direction], words ?? stageWords(text.units), direction, room, this.#tools);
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

  get crowded(): boolean {
    return this.#stage?.crowded ?? false;
  }

  /** Resolves once the code that draws this run has come. */
  prepare(trace: Trace): Promise<unknown> | undefined {
    return this.#tools.fetchFor(trace);
  }

  draw(performance: Performance, moment: Moment): void {
    const fetching = this.prepare(performance.trace);
    // Until then, the last drawing stays.
    if (fetching) void fetching.then(this.#redraw);
    else this.#stage?.draw(performance, moment);
  }
}
