import type { Cast } from '../sim/cast.ts';
import type { Process } from '../sim/process.ts';
import type { ProgramSpec, Programs } from '../sim/scenario.ts';
import type { DeployedService, Setting } from './drill.ts';
import type { ServiceStatus } from './protocol.ts';
import type { Reader } from './reader.ts';
import { changed, type Releases } from './releases.ts';

/** How long a replica takes to start, and the usual pause before one that has ended is started again. */
const START_UP = 2_000;

export interface Replica {
  name: string;
  service: string;
  /** How often it has been started again without being asked to, as after a crash. */
  restarts: number;
  asked: boolean;
  /** Its latest life, and the files that it was started on. */
  life?: { process: Process; startedAt: number; files: Record<string, string> };
}

function restart(replica: Replica, cast: Cast): void {
  replica.asked = true;
  cast.restart(replica.name, START_UP);
}

/** The replicas of the learner's services. */
export class Fleet {
  /** Every one that there has been. */
  readonly replicas = new Map<string, Replica>();
  readonly #setting: Setting;
  readonly #releases: Releases;
  readonly #url: string;
  readonly #wanted = new Map<string, number>();

  constructor(setting: Setting, releases: Releases, url: string) {
    this.#setting = setting;
    this.#releases = releases;
    this.#url = url;
  }

  /** The actors that the run begins with. */
  begin(): Record<string, ProgramSpec> {
    const actors = Object.entries(this.#setting.fleet).flatMap(([service, { replicas }]) => {
      this.#wanted.set(service, replicas);
      return Array.from({ length: replicas }, (_, i) => this.#enlist(service, i + 1));
    });
    return Object.fromEntries(actors);
  }

  /** Those that should be running. */
  of(service: string): Replica[] {
    return [...this.replicas.values()].filter((each) => each.service === service).slice(0, this.#wanted.get(service));
  }

  scale(service: string, wanted: number, cast: Cast): void {
    const present = this.of(service);
    this.#wanted.set(service, wanted);
    for (const { name } of present.slice(wanted)) cast.stop(name);
    for (let nth = present.length + 1; nth <= wanted; nth++) {
      const name = `${service}-${nth}`;
      const replica = this.replicas.get(name);
      if (replica) restart(replica, cast);
      else cast.add(name, { ...this.#enlist(service, nth)[1], startAt: START_UP });
    }
  }

  restart(service: string, cast: Cast): void {
    for (const replica of this.of(service)) restart(replica, cast);
  }

  /** What a replica that is starting now runs. */
  launch(process: Process, spec: ProgramSpec, reader: Reader): { spec: ProgramSpec; programs: Programs } {
    const replica = this.replicas.get(process.actor);
    if (!replica) throw new Error(`A drill's programs belong in its fleet, and '${process.actor}' is not there.`);
    const { files, env } = this.#releases.running(replica.service);
    const result = reader.programs(files);
    if ('problem' in result) throw new Error(`${replica.service} does not compile: ${JSON.stringify(result.problem)}`);
    if (!replica.asked) replica.restarts++;
    replica.asked = false;
    replica.life = { process, startedAt: process.world.clock.now, files };
    return { spec: { ...spec, env: { AMQP_URL: this.#url, HOSTNAME: replica.name, ...env } }, ...result };
  }

  status(): ServiceStatus[] {
    const { changes, patches } = this.#setting;
    return this.#releases.services.map((name) => ({
      name,
      replicas: this.of(name).map(({ name, life, restarts }) => ({
        name,
        up: life?.process.alive ?? false,
        startedAt: life?.startedAt ?? 0,
        restarts,
      })),
      releases: this.#releases.of(name),
      patches: patches.flatMap((change) => {
        const offered = changes[change];
        if (offered?.service !== name) return [];
        const result = changed(this.#releases.running(name), offered);
        return [{ change, ...(result ? { result } : { deployedIn: this.#releases.deployedIn(name, change) }) }];
      }),
    }));
  }

  #enlist(service: string, nth: number): [string, ProgramSpec] {
    const { fleet } = this.#setting;
    const { files, side, calls, restartAfter = START_UP } = fleet[service] as DeployedService;
    const name = `${service}-${nth}`;
    const address = `10.0.${1 + Object.keys(fleet).indexOf(service)}.${20 + nth}`;
    this.replicas.set(name, { name, service, restarts: 0, asked: true });
    return [name, { kind: 'program', file: files[0], side, restartAfter, address, ...(calls && { calls }) }];
  }
}
