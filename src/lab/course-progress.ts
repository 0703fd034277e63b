import { PROGRESS_EVENT, Saved } from './storage.ts';

/** Marks finished lessons among the links inside it, and counts them for each part. */
export class CourseProgress extends HTMLElement {
  connectedCallback(): void {
    this.#mark();
    document.addEventListener(PROGRESS_EVENT, () => this.#mark());
    addEventListener('storage', () => this.#mark());
  }

  #mark(): void {
    for (const link of this.querySelectorAll<HTMLElement>('[data-lesson]')) {
      const saved = new Saved(link.dataset.lesson as string);
      const labs: Record<string, string[]> = JSON.parse(link.dataset.goals as string);
      const done = Object.entries(labs).every(([lab, goals]) => goals.every((goal) => saved.goals(lab).includes(goal)));
      link.classList.toggle('done', done);
    }
    for (const count of this.querySelectorAll('[data-done-count]')) {
      count.textContent = String(count.closest('[data-course-part]')?.querySelectorAll('.done').length);
    }
  }
}
