import { AmqpError } from '../../broker/index.ts';
import type { Violation } from '../grading/invariants.ts';
import { Outcome } from '../grading/outcome.ts';
import { INTERVAL } from '../ops/promql/series.ts';
import { durationOf } from '../ops/promql/syntax.ts';
import type { Operation } from '../sim/effects/drill.ts';
import type { Intervention } from '../sim/intervention.ts';
import { examplesOf } from './examples.ts';
import { figuresOf } from './figures.ts';
import { firingTimes } from './monitor.ts';
import { type Debrief, LONGEST_INCIDENT, type Refusal, STOPPED, type Status } from './protocol.ts';
import { objectionTo } from './refusals.ts';
import { rulesOf } from './releases.ts';
import { replayOf } from './replay.ts';
import type { System } from './system.ts';

const LATEST_ALERT = 4 * 3_600_000;
/** The replay takes this many real milliseconds. */
const REPLAY = 45_000;

/** A system from the moment that its alert fires. */
export class Session {
  readonly system: System;
  readonly opened: number;
  readonly history: Intervention[] = [];

  private constructor(system: System) {
    this.system = system;
    this.opened = system.now;
  }

  static async open(system: System): Promise<Session> {
    const { simulation, monitor, setting, world } = system;
    const wait = durationOf(setting.alert.for);
    for (let due = INTERVAL + wait; due <= LATEST_ALERT && !world.recorder.stopped; ) {
      await simulation.advanceTo(Math.ceil(due / INTERVAL) * INTERVAL);
      const evaluations = monitor.evaluations(rulesOf(setting.alert));
      if (evaluations.at(-1)?.firing.length) return new Session(system);
      // It cannot fire until it has been pending for the whole of its wait.
      due = (evaluations.findLast(({ pending }) => pending.length === 0)?.t ?? -INTERVAL) + INTERVAL + wait;
      due = Math.max(due, system.now + INTERVAL);
    }
    const { stopped } = world.recorder;
    throw new Error(stopped ? `The run passed its limit of ${stopped.limit}.` : "The drill's alert never fires.");
  }

  async advance(by: number): Promise<void> {
    const { simulation, now } = this.system;
    await simulation.advanceTo(Math.max(now, Math.min(now + by, this.opened + LONGEST_INCIDENT)));
  }

  async follow(interventions: readonly Intervention[]): Promise<void> {
    const { simulation } = this.system;
    for (const intervention of interventions) {
      await simulation.advanceTo(intervention.at);
      this.history.push(intervention);
      try {
        simulation.act(intervention.effect);
      } catch (error) {
        // The trace has the broker's refusal.
        if (!(error instanceof AmqpError)) throw error;
      }
    }
    await simulation.advanceTo(this.system.now);
  }

  async operate(effect: Operation): Promise<Refusal | undefined> {
    const refusal = objectionTo(effect, this.system);
    if (!refusal) await this.follow([{ at: this.system.now, effect }]);
    return refusal;
  }

  status(): Status {
    const { now, monitor, rules, fleet, queues, world } = this.system;
    const stopped = world.recorder.stopped ?? (now >= this.opened + LONGEST_INCIDENT && ({ limit: 'time' } as const));
    return {
      now,
      firing: [...new Set(monitor.deployed(rules).at(-1)?.firing)],
      hurting: now - (this.#symptom.at(-1) ?? 0) < INTERVAL,
      services: fleet.status(),
      queues,
      ...(stopped && { stopped }),
    };
  }

  /** Runs on through the recurrence. */
  async verify(): Promise<Violation | undefined> {
    const { system, opened } = this;
    const { setting, simulation, monitor, world, now: since } = system;
    const { schedule, lasts } = setting.recurrence;
    await this.follow(schedule.map((each) => ({ ...each, at: since + each.at })).sort((a, b) => a.at - b.at));
    await simulation.advanceTo(since + lasts);
    const { stopped } = world.recorder;
    if (stopped) return { code: STOPPED, values: { limit: stopped.limit } };
    const eachPiece = system.pieces();
    const aftermath = {
      opened,
      since,
      now: system.now,
      outcome: new Outcome(simulation.trace()),
      statistics: world.statistics.snapshots,
      eachPiece,
      get pieces() {
        return [...eachPiece];
      },
      firing: firingTimes(monitor.deployed(system.rules)),
      symptom: this.#symptom,
      query: (expr: string, at = system.now) => monitor.query(expr, at),
    };
    for (const { check } of setting.tests) {
      const violation = check(aftermath);
      if (violation) return violation;
    }
    return undefined;
  }

  debrief(verifiedAt = Number.POSITIVE_INFINITY): Debrief {
    const { system } = this;
    const { betterAlert } = system.setting;
    const firesAt = firingTimes(system.monitor.evaluations(rulesOf(betterAlert))).find((t) => t <= verifiedAt);
    const pieces = system.pieces();
    const symptom = new Set(this.#symptom);
    let recovered = this.#symptom.findLast((t) => t <= verifiedAt) ?? this.opened;
    while (symptom.has(recovered)) recovered += INTERVAL;
    return {
      figures: {
        ...figuresOf(pieces, verifiedAt),
        ...(recovered <= system.now && { recoveredIn: recovered - this.opened }),
      },
      examples: examplesOf(pieces, verifiedAt, (subject) => system.messageOf(subject)),
      betterAlert: { ...betterAlert, ...(firesAt !== undefined && { firesAt }) },
      trace: replayOf(system.simulation.trace()),
      speed: system.now / REPLAY,
    };
  }

  get #symptom(): number[] {
    return firingTimes(this.system.monitor.evaluations(rulesOf(this.system.setting.alert)));
  }
}
