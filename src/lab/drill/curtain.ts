import { part, prefersStillness, write } from '../dom.ts';
import { drill as words } from '../words/drill.ts';
import type { Desk } from './desk.ts';
import { whileLoading } from './loading.ts';
import type { Replay } from './replay.ts';
import type { Work } from './work.ts';

interface Ending {
  link: string;
  pause(): void;
  solved(): void;
}

/** Keeps the stage and the debrief covered until they are asked for, or the incident is closed. */
export class Curtain {
  readonly #root: HTMLElement;
  readonly #desk: Desk;
  readonly #ending: Ending;
  #replay: Replay | undefined;
  #judged: string;

  constructor(root: Element, desk: Desk, ending: Ending) {
    this.#root = part(root, 'aftermath');
    this.#desk = desk;
    this.#ending = ending;
    this.#judged = this.#standing;
    part(root, 'uncover').onclick = () => this.#raise(desk.work.shown === 'debrief' ? 'debrief' : 'stage', true);
    part(root, 'to-debrief').onclick = () => this.#raise('debrief', true);
    if (desk.work.shown !== 'nothing') void this.#raise(desk.work.shown, false);
  }

  update(): void {
    const { incident, work } = this.#desk;
    if (this.#judged === this.#standing) return;
    this.#judged = this.#standing;
    const { step } = incident.guidance;
    if (step === 'done' || work.shown === 'debrief') void this.#raise('debrief', step === 'done');
  }

  get #standing(): string {
    const { file, guidance } = this.#desk.incident;
    return `${file.verdicts.length} ${file.named.length} ${guidance.diagnosis}`;
  }

  #follow(message: number): Promise<void> {
    return this.#desk.attempt(async () => this.#replay?.load(await this.#desk.incident.debrief(message), 0));
  }

  #raise(shown: Work['shown'], asked: boolean): Promise<void> {
    const [root, desk] = [this.#root, this.#desk];
    const { incident } = desk;
    if (asked && shown === 'debrief') this.#ending.pause();
    return desk.attempt(async () => {
      const coming = Promise.all([import('./replay.ts'), import('./debrief-view.ts'), incident.debrief()]);
      const [{ Replay }, { showDebrief }, debrief] = await whileLoading(root, coming);
      desk.work.shown = shown;
      root.dataset.shown = shown;
      write(part(root, 'uncover'), words.catchUp);
      this.#replay ??= new Replay(root, desk.text, (message) => this.#follow(message));
      this.#replay.load(debrief, shown === 'stage' ? incident.status.now : 0);
      if (shown === 'debrief') showDebrief(root, desk, debrief, this.#ending.link);
      // A fix can wipe out the evidence, so with a fix that holds, the right name is enough.
      const right = incident.file.named.at(-1)?.suspect === incident.briefing.cause;
      if (shown === 'debrief' && right && incident.guidance.verified) this.#ending.solved();
      if (!asked) return;
      root.scrollIntoView({
        block: shown === 'debrief' ? 'start' : 'nearest',
        behavior: prefersStillness() ? 'instant' : 'smooth',
      });
      if (shown !== 'debrief') return;
      part(root, 'debrief-title').focus({ preventScroll: true });
      if (!prefersStillness()) this.#replay.play();
    });
  }
}
