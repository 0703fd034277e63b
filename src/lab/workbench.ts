import type { Settings } from '../grading/outcome.ts';
import type { Trial } from '../grading/verdict.ts';
import type { Files, Runner } from '../sandbox/runner.ts';
import { SupersededError } from '../sandbox/sandbox.ts';
import type { Programs } from '../sim/scenario.ts';
import type { Trace } from '../sim/trace.ts';
import type { Scene } from '../stage/scene.ts';
import { part, render } from './dom.ts';
import { Editor } from './editor/editor.ts';
import { offerHints } from './hints.ts';
import type { LabManifest } from './manifest.ts';
import { ReportView } from './report-view.ts';
import type { Script } from './show.ts';
import type { Saved } from './storage.ts';
import { crashReport, errorReport, stoppedReport } from './telling/verdicts.ts';
import { controls } from './words/controls.ts';
import { fromTemplate } from './words/sentence.ts';

export interface Theatre {
  settings(): Settings;
  /** Plays a run from its start or from just before its first fault, with a message's story open if one is named. */
  perform(script: Script, message?: number): Promise<Trace>;
  passed(programs: Programs): Promise<void>;
}

const fetchVerdictView = () => import('./verdict-view.ts');

/** The editor's half of a lab: what its buttons do. */
export class Workbench {
  readonly #manifest: LabManifest;
  readonly #runner: Runner;
  readonly #theatre: Theatre;
  readonly #editor: Editor;
  readonly #view: ReportView;
  /** What Run last put on the stage, until that run has been judged. */
  #unjudged: Programs | undefined;
  /** The code in the editor, if it has been compiled since it last changed. */
  #compiled: Programs | undefined;
  #struckAt: Scene['struckAt'];

  /** `runner` is the workbench's own, so that a check and the stage do not wait for each other. */
  constructor(root: Element, manifest: LabManifest, saved: Saved, runner: Runner, theatre: Theatre) {
    this.#manifest = manifest;
    this.#runner = runner;
    this.#theatre = theatre;
    const reset = part(root, 'reset');
    let beforeReset: Record<string, string> | undefined;
    const offerUndo = (files: typeof beforeReset): void => {
      beforeReset = files;
      reset.textContent = files ? controls.undoReset : controls.reset;
    };
    const { lesson, source, files, outline } = manifest;
    const sources = { folder: `${lesson}/${source.name}`, files, editable: outline.edit };
    this.#editor = new Editor(root, sources, saved, {
      run: () => void this.#run(),
      edited: () => {
        this.#compiled = undefined;
        this.#unjudged = undefined;
        offerUndo(undefined);
      },
    });
    this.#view = new ReportView(root, (report) => this.#editor.mark(report?.place));

    // Reaching for the editor or for Check is the cue to start the workers, so that the first verdict is quick.
    const warmUp = (): void => {
      runner.warmUp(manifest.source, manifest.programs, manifest.outline.settings);
      // If it cannot be fetched, Check will say so.
      fetchVerdictView().catch(() => {});
    };
    for (const name of ['sheets', 'check']) part(root, name).addEventListener('pointerenter', warmUp, { once: true });

    part(root, 'run').onclick = () => this.#run();
    part(root, 'check').onclick = () => this.#attempt(async () => this.#check(await this.programs()));
    part(root, 'watch-solution').onclick = () => this.#attempt(() => this.#demonstrate());
    part(root, 'compare').onclick = () =>
      this.#attempt(async () => (await import('./comparison.ts')).compare(root, this.#editor.files, manifest.solution));
    part(root, 'download').onclick = () =>
      import('./download.ts')
        .then(({ download }) => download(manifest.kit, this.#editor.files, theatre.settings()))
        .catch((error) => this.complain(error));
    reset.onclick = () => {
      const undoable = beforeReset || !this.#editor.changed ? undefined : this.#editor.files;
      this.#editor.replace(beforeReset ?? manifest.files);
      offerUndo(undoable);
      this.#view.note();
    };
    offerHints(root, manifest.text.hints, (hint) => render(fromTemplate(hint)));
  }

  get files(): Files {
    return this.#editor.files;
  }

  /** The code in the editor, compiled. The starter needs no compiler: the build has done it. */
  async programs(): Promise<Programs> {
    if (this.#compiled) return this.#compiled;
    const { files, changed } = this.#editor;
    const programs = { ...this.#manifest.programs, ...(changed && (await this.#runner.compile(files))) };
    if (JSON.stringify(files) === JSON.stringify(this.#editor.files)) this.#compiled = programs;
    return programs;
  }

  /** Points at the line where a fault struck the stage's program, unless the code has changed since. */
  showFault(programs: Programs, struckAt: Scene['struckAt']): void {
    const current = programs === this.#compiled ? struckAt : undefined;
    if (current?.place === this.#struckAt?.place) return;
    this.#struckAt = current;
    this.#editor.mark(current && { ...current.place, note: current.killed ? controls.killedHere : controls.faultHere });
  }

  /** Where the check is the plain run, watching that run to its end is as good as pressing Check. */
  playedToEnd(programs: Programs): void {
    if (programs !== this.#unjudged || this.#manifest.outline.explores) return;
    void this.#attempt(() => this.#check(programs));
  }

  complain(error: unknown): void {
    if (!(error instanceof SupersededError)) this.#view.report(errorReport(error));
  }

  #run(): Promise<void> {
    return this.#attempt(async () => {
      // A check still under way is about older code.
      this.#runner.cancel();
      this.#view.note();
      const programs = await this.programs();
      const { events, stopped } = await this.#theatre.perform({
        programs,
        settings: this.#theatre.settings(),
        history: [],
      });
      const causes = events.flatMap((event) => (event.type === 'process-ended' ? [event.cause] : []));
      const crash = causes.find((cause) => cause.kind === 'crashed');
      if (stopped) this.#view.report(stoppedReport(stopped));
      else if (crash) this.#view.report(crashReport(crash));
      else this.#unjudged = programs;
    });
  }

  async #demonstrate(): Promise<void> {
    const programs = { ...this.#manifest.programs, ...(await this.#runner.compile(this.#manifest.solution)) };
    await this.#theatre.perform({ programs, settings: this.#theatre.settings(), history: [], demonstration: true });
    this.#view.note(controls.watchingSolution);
  }

  async #check(programs: Programs): Promise<void> {
    const view = new (await fetchVerdictView()).VerdictView(this.#view, this.#manifest.text);
    view.progress({ done: 0, total: 0 });
    const verdict = await this.#runner.check(this.#manifest.source, programs, (progress) => view.progress(progress));
    view.verdict(verdict, (trial) => void this.#attempt(() => this.#replay(programs, trial)));
    if (verdict.passed) await this.#theatre.passed(programs);
  }

  #replay(programs: Programs, { settings, faults, failure }: Trial): Promise<Trace> {
    const message = failure?.kind === 'violation' ? failure.violation.message : faults[0]?.step.messages[0];
    const history = faults.map(({ intervention }) => ({ intervention, pin: 0 }));
    return this.#theatre.perform({ programs, settings, history }, message);
  }

  async #attempt(action: () => Promise<unknown>): Promise<void> {
    this.#unjudged = undefined;
    await action().catch((error) => this.complain(error));
  }
}
