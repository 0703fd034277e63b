import { type Content, Deque, type Endpoint, type Method, type Peer } from '../../broker/index.ts';
import type { Direction, Flag, Path } from './attendant.ts';
import type { Task } from './clock.ts';
import { type Burst, type Load, Manifest, together } from './manifest.ts';
import type { Process } from './process.ts';
import type { Place } from './trace.ts';

/** The client's end of a link. `reset` is the socket failing, where `close` is the broker hanging up. */
export interface Client extends Peer {
  reset(): void;
}

/** Ends a journey, and says whether anyone was there to receive it. */
type Land = (listening: boolean) => boolean;

/** One TCP connection from a process to the broker. It carries whole commands, in order, after a delay. */
export class Link implements Endpoint {
  readonly #process: Process;
  readonly #client: Client;
  readonly #manifest: Manifest;
  /** Every journey takes as long, so they end in the order in which they began. */
  readonly #inFlight = new Deque<Land>();
  readonly #path: Path | undefined;
  #connection: Endpoint | undefined;
  #open = true;
  #silenced = false;
  /** The line behind the command that the broker is handling. */
  #handling: Place | undefined;
  /** The confirms and nacks of the burst that the broker is handling. */
  #answers: Load[] | undefined;

  /** A background actor names no `node`: the network picks one of its own. */
  constructor(process: Process, client: Client, node?: string) {
    this.#process = process;
    this.#client = client;
    this.#manifest = new Manifest(process);
    this.#path = process.world.attendant?.pathOf(process, { reset: (end) => this.#reset(end) });
    process.links.add(this);
    this.#carry(undefined, (land) => void (land(true) && this.#accept(node)));
  }

  receive(channel: number, method: Method, content?: Content): void {
    if (!this.#open) return;
    this.#process.step('write', method.name, this.#manifest.concernedBy(channel, method), () => {
      if (!this.#open) return;
      const { place } = this.#process;
      const load = this.#manifest.outbound(channel, method, content);
      if (this.#dropped('to-broker', 'PSH', load, method, content)) return;
      this.#toBroker(load, (connection) => {
        this.#handling = place;
        connection.receive(channel, method, content);
        this.#handling = undefined;
      });
    });
  }

  /** A background publisher's burst, which is one step and one hop. So are its confirms, and so are its nacks. */
  publishAll(channel: number, burst: Burst): void {
    if (!this.#open) return;
    this.#process.step('write', 'basic.publish', [], () => {
      if (!this.#open) return;
      this.#toBroker(this.#manifest.publish(channel, burst), (connection) => {
        const answers: Load[] = [];
        this.#answers = answers;
        burst.methods.forEach((method, nth) => void connection.receive(channel, method, burst.contents[nth]));
        this.#answers = undefined;
        for (const alike of Map.groupBy(answers, ({ cargo }) => cargo.kind).values())
          this.#carry(together(alike), (land) => void land(this.#listening));
      });
    });
  }

  heartbeat(): void {
    if (!this.#open || this.#dropped('to-broker', 'PSH')) return;
    this.#toBroker(undefined, (connection) => connection.heartbeat()).routine = true;
  }

  keepAlive(idle: number): void {
    this.#path?.keepAlive(idle);
  }

  malformed(error: Parameters<Endpoint['malformed']>[0]): void {
    if (this.#open) this.#toBroker(undefined, (connection) => connection.malformed(error));
  }

  /** The client's socket closed. What it had written still arrives, and then the broker notices. */
  peerLost(): void {
    if (!this.#open) return;
    this.#shut();
    if (!this.#dropped('to-broker', 'FIN')) this.#toBroker(undefined, (connection) => connection.peerLost());
  }

  /** The network fails, and all that is on the way is lost. Unless it is `silent`, both ends see a reset. */
  cut(silent = false): void {
    while (this.#inFlight.length > 0) this.#inFlight.at(0)?.(false);
    if (silent) {
      // Until both ends have given it up.
      this.#process.world.lull.unsettled.push(() => this.#open || this.#connection !== undefined);
      this.#silenced = true;
      return;
    }
    this.peerLost();
    this.#process.after(this.#process.world.latency, () => this.#client.reset());
  }

  /** Whether something on the way drops this packet. */
  #dropped(direction: Direction, flag: Flag, load?: Load, method?: Method, content?: Content): boolean {
    if (this.#path?.carry(direction, flag, method, content) !== false) return false;
    this.#carry(load, (land) => void land(false));
    return true;
  }

  /** One end is told that the connection is gone, and the other hears nothing. */
  #reset(end: 'client' | 'broker'): void | Promise<void> {
    if (end === 'broker') return this.#connection?.peerLost();
    if (!this.#listening) return;
    return this.#process.enter(() => {
      this.#shut();
      this.#client.reset();
    });
  }

  #shut(): void {
    this.#open = false;
    this.#process.links.delete(this);
    this.#manifest.close();
  }

  get #listening(): boolean {
    return this.#open && this.#process.alive;
  }

  #accept(node: string | undefined): void {
    const { network, recorder } = this.#process.world;
    const hangUp = (end: () => void): void => {
      this.#toClient(() => {
        this.#shut();
        end();
      });
    };
    const peer: Peer = {
      send: (channel, method, content) => this.#send(channel, method, content),
      heartbeat: () => {
        if (!this.#dropped('to-client', 'PSH')) this.#toClient(() => this.#client.heartbeat()).routine = true;
      },
      close: () => {
        this.#connection = undefined;
        const flag = this.#path?.hangUp ?? 'FIN';
        if (!this.#dropped('to-client', flag)) hangUp(() => this.#client[flag === 'FIN' ? 'close' : 'reset']());
      },
    };
    const connection = network.connect(peer, this.#process.actor, node);
    if (!connection) {
      hangUp(() => this.#client.reset());
      return;
    }
    recorder.owners.set(connection.id, this.#process.actor);
    this.#connection = connection;
    this.#path?.accepted(`${connection.ends.peer_host}:${connection.ends.peer_port}`);
  }

  #send(channel: number, method: Method, content?: Content): void {
    const process = this.#process;
    if (method.name === 'channel.close' || method.name === 'connection.close') process.refusedAt = this.#handling;
    const load = this.#manifest.inbound(channel, method, content);
    if (load && this.#answers) {
      this.#answers.push(load);
      return;
    }
    if (this.#dropped('to-client', 'PSH', load, method, content)) return;
    this.#carry(load, (land) => {
      // The step is the arrival: a fault before it loses the frame, and a kill after it still beats the client's code.
      let arrived = false;
      const arrive = (): void => {
        arrived = land(this.#listening);
        if (arrived) this.#manifest.received(load);
      };
      if (this.#listening && !this.#silenced) process.step('receive', method.name, load?.messages ?? [], arrive);
      if (arrived && process.alive) return process.enter(() => this.#client.send(channel, method, content));
      land(false);
    });
  }

  #toBroker(load: Load | undefined, arrive: (connection: Endpoint) => void): Task {
    return this.#carry(load, (land) => {
      if (land(this.#connection !== undefined)) arrive(this.#connection as Endpoint);
    });
  }

  #toClient(arrive: () => void): Task {
    return this.#carry(undefined, (land) => (land(this.#listening) ? this.#process.enter(arrive) : undefined));
  }

  #carry(load: Load | undefined, reach: (land: Land) => void | Promise<void>): Task {
    const { clock, recorder, latency } = this.#process.world;
    const end = load && recorder.depart({ actor: this.#process.actor, cargo: load.cargo, messages: load.messages });
    const land: Land = (listening) => {
      if (this.#inFlight.at(0) !== land) return false;
      this.#inFlight.shift();
      const arrived = listening && !this.#silenced;
      end?.(arrived ? 'arrived' : 'lost');
      return arrived;
    };
    this.#inFlight.push(land);
    return clock.after(latency, () => reach(land));
  }
}
