import { type Chance, isRightAnswer } from '../grading/goals.ts';
import { part } from './dom.ts';
import { PROGRESS_EVENT, type Saved } from './storage.ts';
import { controls } from './words/controls.ts';

/** Ticks goals as the learner sees them happen. A goal once met stays met. */
export class GoalList {
  readonly #root: Element;
  readonly #saved: Saved;
  readonly #lab: string;
  readonly #open = new Map<string, HTMLElement>();
  #chances: Chance[] = [];

  constructor(root: Element, saved: Saved, lab: string) {
    this.#root = root;
    this.#saved = saved;
    this.#lab = lab;
    for (const item of root.querySelectorAll<HTMLElement>('[data-goal]'))
      this.#open.set(item.dataset.goal as string, item);
    for (const [goal, item] of this.#open) this.#ask(goal, item.querySelector('form'));
    for (const goal of saved.goals(lab)) this.#tick(goal);
  }

  update(chances: Chance[], played: number, reading: number | undefined): void {
    this.#chances = chances;
    for (const { goal, event, message, answer } of chances) {
      if (answer === undefined && event < played && (message === undefined || message === reading)) this.meet(goal);
    }
  }

  meet(goal: string): void {
    const item = this.#tick(goal);
    if (!item) return;
    item.classList.add('fresh');
    part(this.#root, 'announcer').textContent = [...item.querySelectorAll('span')]
      .map(({ textContent }) => textContent)
      .join(' ');
    this.#saved.saveGoal(this.#lab, goal);
    document.dispatchEvent(new Event(PROGRESS_EVENT));
  }

  #ask(goal: string, form: HTMLFormElement | null): void {
    const [input, output] = [form?.querySelector('input'), form?.querySelector('output')];
    if (!form || !input || !output) return;
    input.oninput = () => output.replaceChildren();
    form.onsubmit = (event) => {
      event.preventDefault();
      if (isRightAnswer(this.#chances, goal, input.value)) this.meet(goal);
      else output.value = controls.wrongAnswer;
    };
  }

  #tick(goal: string): HTMLElement | undefined {
    const item = this.#open.get(goal);
    if (!item) return undefined;
    this.#open.delete(goal);
    item.classList.add('met');
    part(item, 'goal-state').textContent = controls.goalMet;
    return item;
  }
}
