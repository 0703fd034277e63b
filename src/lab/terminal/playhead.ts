import type { Moment } from '../../sandbox/shell-protocol.ts';
import type { Intervention } from '../../sim/intervention.ts';
import type { LabManifest } from '../manifest.ts';
import type { Player } from '../player.ts';
import { historyBy, type Script, type Show } from '../show.ts';
import type { Standing } from './screen.ts';

/** What a terminal reads of a lab. It reads `source` afresh for each line. */
export interface TerminalLab extends Pick<LabManifest, 'source'> {
  outline: Pick<LabManifest['outline'], 'edit' | 'terminal'>;
  text: Pick<LabManifest['text'], 'hints'>;
}

/** What a terminal needs of its lab. */
export interface Theatre {
  player: Player;
  /** The run on the stage, once there is one. */
  show(): Promise<Show | undefined>;
  load(script: Script, time: number): Promise<Show>;
  meet(goal: string): void;
}

/** A run and a stage time, at which commands are run and from which their changes take effect. */
export class Playhead {
  readonly moment: Moment;
  readonly #manifest: TerminalLab;
  readonly #show: Show;
  readonly #time: number;

  constructor(manifest: TerminalLab, show: Show, time: number) {
    this.#manifest = manifest;
    this.#show = show;
    this.#time = time;
    const { programs, settings, choreography } = show;
    const interventions = historyBy(show, time).map(({ intervention }) => intervention);
    this.moment = { source: manifest.source, programs, settings, interventions, at: choreography.virtualTime(time) };
  }

  /** Puts on the stage the run in which each of several lines made its changes. Returns where each line stands. */
  async commit({ load, player }: Theatre, lines: Intervention[][], demonstration = false): Promise<Standing[]> {
    const { speed } = this.#show;
    const made = lines.flat();
    let standing: Standing = { pin: this.#time, basis: this.moment.interventions.at(-1) };
    if (made.length === 0 && !demonstration) return lines.map(() => standing);

    const pinned = made.map((intervention) => ({ intervention, pin: speed ? intervention.at / speed : this.#time }));
    const history = [...historyBy(this.#show, this.#time), ...pinned];
    const { trace, choreography } = await load({ ...this.#show, history, demonstration }, this.#time);
    const timeOf = (basis: Intervention): number => {
      const nth = history.findIndex(({ intervention }) => intervention === basis);
      // A line that let time pass ends wherever the stage has got to by then.
      if (basis.at === this.moment.at) return history[nth]?.pin as number;
      return choreography.times[
        trace.events.findIndex((event) => event.type === 'intervened' && event.nth === nth)
      ] as number;
    };
    const standings = lines.map((interventions) => {
      const basis = interventions.at(-1);
      if (basis) standing = { pin: timeOf(basis), basis };
      return standing;
    });
    if (this.#manifest.outline.terminal?.stage === false) player.seek(choreography.duration);
    else if (!demonstration) player.seek(standing.pin);
    if (!player.ended) player.play();
    return standings;
  }
}
