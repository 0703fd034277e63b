import type { Violation } from '../grading/invariants.ts';
import type { OpenFile, Session } from '../ops/shell/host.ts';
import type { Plot } from '../sandbox/playback.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Transcript } from '../sandbox/shell-protocol.ts';
import type { Operation } from '../sim/effects/drill.ts';
import type { Snapshot } from '../sim/statistics.ts';
import { type CaseFile, type Guidance, guidanceOf } from './case-file.ts';
import type { Exhibit, Sight, View } from './evidence.ts';
import type { Answer, Briefing, Debrief, DrillApi, DrillSource, Refusal, Standing, Status } from './protocol.ts';

type Rest<Method extends keyof DrillApi> =
  Parameters<DrillApi[Method]> extends [Standing, ...infer Args] ? Args : never;
type ValueOf<Method extends keyof DrillApi> = Awaited<ReturnType<DrillApi[Method]>>['value'];

/**
 * One drill as its learner has it, for the page and for tests alike. Calls wait their turn. One that rejects, as with
 * a `StuckError`, has changed nothing, and the next starts a new worker on the same history.
 */
export class Incident {
  readonly file: CaseFile;
  /** Oldest first. */
  readonly snapshots: Snapshot[] = [];
  /** These two are there once `open` has resolved. */
  briefing!: Briefing;
  status!: Status;
  readonly #worker: Sandbox<DrillApi>;
  readonly #source: DrillSource;
  #follow: number | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(worker: Sandbox<DrillApi>, source: DrillSource, file: CaseFile) {
    this.#worker = worker;
    this.#source = source;
    this.file = file;
  }

  get guidance(): Guidance {
    return guidanceOf(this.file, this.briefing, this.status);
  }

  /** Runs up to the alert, or up to where the case file left off. */
  async open(): Promise<void> {
    this.briefing = await this.#call('open');
  }

  /** A page's worker is started again to take them, and makes its run again. */
  loadParsers(): Promise<void> {
    return this.#call('loadParsers');
  }

  advance(by: number): Promise<void> {
    return this.#call('advance', by);
  }

  operate(operation: Operation): Promise<Refusal | undefined> {
    return this.#call('operate', operation);
  }

  async look<At extends View['at']>(view: View & { at: At }): Promise<Exhibit & { at: At }> {
    const exhibit = await this.#call('look', view);
    this.#note(view);
    return exhibit as never;
  }

  /** A line is called by its name, or `name: labels` if its expression gives several series. */
  graphs(): Promise<Plot[]> {
    return this.#call('graphs');
  }

  async enter(session: Session | undefined, text: string): Promise<Transcript> {
    const transcript = await this.#call('enter', session, text);
    for (const { line } of transcript.exchanges) if (line) this.#note({ at: 'terminal', line });
    return transcript;
  }

  complete(session: Session | undefined, line: string): Promise<string[]> {
    return this.#call('complete', session, line);
  }

  /** Gives the reason, if the file could not be written. */
  save(file: OpenFile): Promise<string | undefined> {
    return this.#call('save', file);
  }

  name(suspect: string): Guidance['diagnosis'] {
    this.file.named.push({ at: this.status.now, suspect });
    return this.guidance.diagnosis;
  }

  /** Brings the fault on again. Gives nothing if the system stands it. */
  verify(): Promise<Violation | undefined> {
    return this.#inTurn(async () => {
      const [at, after] = [this.status.now, this.file.interventions.length];
      const violation = await this.#ask('verify');
      this.file.verdicts.push({ at, after, ...(violation && { violation }) });
      return violation;
    });
  }

  /** With `follow`, its trace has that message's story, for which the run is made again. */
  debrief(follow?: number): Promise<Debrief> {
    this.#follow = follow;
    return this.#call('debrief', this.file.verdicts.find(({ violation }) => !violation)?.at);
  }

  /** Goes back to just before the last intervention: the way out of a deploy that has stopped the run. */
  takeBack(): Promise<void> {
    return this.#inTurn(async () => {
      const { file } = this;
      const now = file.interventions.pop()?.at ?? this.briefing.opened;
      file.now = now;
      file.verdicts = file.verdicts.filter(({ after }) => after <= file.interventions.length);
      this.snapshots.length = 0;
      await this.#ask('advance', 0);
    });
  }

  /** Gives up the call under way, which rejects with a `SupersededError`. */
  cancel(): void {
    this.#worker.cancel();
  }

  close(): void {
    this.#worker.close();
  }

  #note(sight: Sight): void {
    const { looks } = this.file;
    const text = JSON.stringify(sight);
    if (!looks.some((look) => JSON.stringify(look.sight) === text)) looks.push({ at: this.status.now, sight });
  }

  #inTurn<Value>(action: () => Promise<Value>): Promise<Value> {
    const turn = this.#turn.then(action);
    this.#turn = turn.catch(() => {});
    return turn;
  }

  #call<Method extends keyof DrillApi>(method: Method, ...args: Rest<Method>): Promise<ValueOf<Method>> {
    return this.#inTurn(() => this.#ask(method, ...args));
  }

  async #ask<Method extends keyof DrillApi>(method: Method, ...args: Rest<Method>): Promise<ValueOf<Method>> {
    const { file, snapshots } = this;
    const { seed, interventions, now } = file;
    const standing: Standing = {
      source: this.#source,
      seed,
      interventions,
      at: now,
      follow: this.#follow,
      snapshots: snapshots.length,
    };
    const answer: Answer<unknown> = await this.#worker.call(method, [standing, ...args] as never);
    this.status = answer.status;
    file.now = answer.status.now;
    interventions.push(...answer.interventions);
    snapshots.push(...answer.snapshots);
    for (const find of answer.found)
      if (!file.found.some(({ clue }) => clue === find.clue)) file.found.push({ at: file.now, ...find });
    return answer.value as ValueOf<Method>;
  }
}
