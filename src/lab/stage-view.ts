import type { ClusterBoard } from '../stage/cluster/board.ts';
import type { StageWords, Target } from '../stage/frame.ts';
import { type Moment, type Performance, Stage } from '../stage/stage.ts';
import { part } from './dom.ts';
import type { LabText } from './manifest.ts';
import { stageWords } from './words/stage.ts';

const WIDTH_STEP = 40;

/** The page holds a diagram for each direction, and CSS shows one. This draws on the one shown, and hears its clicks. */
export class StageView {
  #stage: Stage | undefined;
  #Board: typeof ClusterBoard | undefined;
  readonly #fetchBoard: () => Promise<void>;
  #fetching: Promise<void> | undefined;

  constructor(
    root: Element,
    { width, text, words }: { width: number; text: Pick<LabText, 'units'>; words?: StageWords },
    onPick: (target: Target, mark: Element) => void,
    onTurn: () => void,
  ) {
    const svgs = { across: part<SVGSVGElement>(root, 'across'), down: part<SVGSVGElement>(root, 'down') };
    const area = part(root, 'stage');
    let setUp = '';
    const refit = (): void => {
      const direction = getComputedStyle(svgs.across).display === 'none' ? 'down' : 'across';
      // In a window narrower than the build drew for, the diagram closes up before its text shrinks.
      const room = Math.min(width, Math.floor(area.clientWidth / WIDTH_STEP) * WIDTH_STEP);
      const wanted = direction === 'down' ? direction : `${room}`;
      if (wanted === setUp) return;
      setUp = wanted;
      this.#stage = new Stage(svgs[direction], words ?? stageWords(text.units), direction, room, this.#Board);
      onTurn();
    };
    new ResizeObserver(refit).observe(area);
    this.#fetchBoard = async () => {
      this.#Board = (await import('../stage/cluster/board.ts')).ClusterBoard;
      setUp = '';
      refit();
    };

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

  draw(performance: Performance, moment: Moment): void {
    // Until the code that draws nodes has come, the build's drawing stays.
    if (performance.trace.nodes.length > 1 && !this.#Board) this.#fetching ??= this.#fetchBoard();
    else this.#stage?.draw(performance, moment);
  }
}
