import type { BrokerEvent, Content } from '../../broker/index.ts';
import type { Point } from '../ops/metrics/families.ts';
import { INTERVAL, SCRAPE_OFFSET } from '../ops/promql/series.ts';
import { exportsOf } from '../sandbox/exports.ts';
import type { Attendant, Ends, Path } from '../sim/attendant.ts';
import type { Cast } from '../sim/cast.ts';
import type { DrillEffect } from '../sim/effects/drill.ts';
import { startProgram } from '../sim/node/program.ts';
import type { Thread } from '../sim/node/runtime.ts';
import type { Process } from '../sim/process.ts';
import { Simulation } from '../sim/simulation.ts';
import type { World } from '../sim/world.ts';
import type { Piece } from './aftermath.ts';
import { diceOf } from './dice.ts';
import { causeOf, type Drill, MONITORING, RULES_FILE, type Setting } from './drill.ts';
import type { Packet } from './evidence.ts';
import { Fleet } from './fleet.ts';
import { Ledger } from './ledger.ts';
import { Logs } from './logs.ts';
import { Monitor } from './monitor.ts';
import type { Standing } from './protocol.ts';
import { Reader } from './reader.ts';
import { Releases } from './releases.ts';
import { brokerUrlOf, scenarioFrom, shovelOf } from './scenario.ts';
import { runShovel } from './shovel.ts';
import { Waits } from './waits.ts';
import { Wiring } from './wiring.ts';

/** One seed's running system: a simulation, and all that a drill keeps track of beside it. */
export class System implements Attendant {
  readonly drill: Drill;
  readonly cause: string;
  readonly setting: Setting;
  readonly simulation: Simulation;
  readonly releases: Releases;
  readonly reader: Reader;
  readonly fleet: Fleet;
  readonly monitor: Monitor;
  readonly waits = new Waits();
  readonly packets: Packet[] = [];
  readonly #logs = new Logs();
  readonly #ledger: Ledger;
  /** When each condition that holds will cease to. */
  readonly #conditions = new Map<string, number>();
  readonly #pulse: () => void;
  #eventsRead = 0;
  #shovels = 0;

  constructor({ source, seed, follow }: Standing, thread: Thread, pulse: () => void) {
    const drill = exportsOf<Drill>(source.script).default as Drill;
    this.reader = new Reader(source.readings);
    this.drill = drill;
    this.#pulse = pulse;
    this.cause = causeOf(drill, seed);
    const is = (condition: string): boolean =>
      this.#conditions.has(condition) && this.now < (this.#conditions.get(condition) as number);
    const setting = drill.build({ cause: this.cause, dice: diceOf(seed), is });
    this.setting = setting;
    this.releases = new Releases(setting, source.files);
    this.fleet = new Fleet(setting, this.releases, brokerUrlOf(setting));
    this.#ledger = new Ledger(setting.work);
    this.simulation = new Simulation(
      scenarioFrom(setting, this.fleet.begin(), this.#ledger.effects),
      { programs: {}, seed, interventions: [], attendant: this, follow },
      {
        pulse,
        startProgram: (process, usual) => {
          const { spec, programs } = this.fleet.launch(process, usual, this.reader);
          startProgram(process, spec, programs, thread);
        },
      },
    );
    this.monitor = new Monitor(this.world.statistics.snapshots, this.reader, pulse);
    this.#scrapeAfter(SCRAPE_OFFSET);
  }

  get world(): World {
    return this.simulation.world;
  }

  get now(): number {
    return this.world.clock.now;
  }

  /** The alert rules that are deployed. */
  get rules(): string {
    return this.releases.running(MONITORING).files[RULES_FILE] as string;
  }

  get logs(): Logs {
    this.#catchUp();
    return this.#logs;
  }

  get queues(): string[] {
    return this.world.broker.admin.list.queues().flatMap(({ vhost, name }) => (vhost === '/' ? [name] : []));
  }

  pieces(): Iterable<Piece> {
    this.#catchUp();
    const { contents } = this.world.recorder;
    return this.#ledger.pieces(
      new Map(contents && this.queues.map((queue) => [queue, contents.messagesIn(queue)])),
      this.now,
      this.#pulse,
    );
  }

  messageOf(subject: string): number | undefined {
    return this.#ledger.messageOf(subject);
  }

  apply(effect: DrillEffect, cast: Cast): void {
    switch (effect.type) {
      case 'set-condition':
        this.#conditions.set(effect.condition, effect.holds ? this.now + (effect.lasting ?? Infinity) : 0);
        break;
      case 'scale':
        this.fleet.scale(effect.service, effect.replicas, cast);
        break;
      case 'restart':
        this.fleet.restart(effect.service, cast);
        break;
      case 'move-messages':
        cast.add(`shovel-${++this.#shovels}`, shovelOf(this.setting, effect.from), (process) =>
          runShovel(process, effect),
        );
        break;
      default: {
        // The drill's own schedule is the only source of interventions with no number.
        const intervened = this.world.recorder.events.findLast(({ type }) => type === 'intervened');
        const service = this.releases.add(effect, this.now, intervened !== undefined && 'nth' in intervened);
        if (service !== undefined) this.fleet.restart(service, cast);
      }
    }
  }

  published(actor: string, contents: readonly Content[]): void {
    this.#ledger.published(actor, contents, this.now);
  }

  pathOf(process: Process, ends: Ends): Path | undefined {
    const { fleet, packets } = this.setting;
    const replica = this.fleet.replicas.get(process.actor);
    return replica && new Wiring(process, ends, packets ? this.packets : undefined, fleet[replica.service]?.natTimeout);
  }

  observe(event: BrokerEvent): void {
    if (event.type === 'acked') this.#ledger.acked(event, this.now);
  }

  #catchUp(): void {
    const { events } = this.world.recorder;
    const serviceOf = (actor: string): string | undefined => this.fleet.replicas.get(actor)?.service;
    for (const event of events.slice(this.#eventsRead)) {
      this.#ledger.read(event);
      this.#logs.read(event, serviceOf);
    }
    this.#eventsRead = events.length;
  }

  #scrapeAfter(delay: number): void {
    this.world.clock.after(delay, () => {
      this.monitor.scrape(this.now, this.#metrics());
      this.#scrapeAfter(INTERVAL);
    });
  }

  #metrics(): Record<string, Point[]> {
    const { logs, fleet, setting } = this;
    const { accepted, done, repeated } = this.#ledger.counts;
    const one = (value: number): Point[] => [{ labels: {}, value }];
    const each = (measure: (service: string) => number): Point[] =>
      Object.keys(setting.fleet).map((service) => ({ labels: { service }, value: measure(service) }));
    return {
      work_accepted_total: one(accepted),
      work_done_total: one(done),
      work_repeated_total: one(repeated),
      app_replicas_up: each((service) => fleet.of(service).filter(({ life }) => life?.process.alive).length),
      app_restarts_total: each((service) => fleet.of(service).reduce((sum, { restarts }) => sum + restarts, 0)),
      app_errors_total: each((service) => logs.errorsOf(service)),
      ...Object.fromEntries(Object.entries(setting.metrics ?? {}).map(([name, read]) => [name, one(read())])),
    };
  }
}
