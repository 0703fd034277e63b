import { type Content, type Method, tableFrom } from '../../../broker/index.ts';
import { type Client, Link } from '../link.ts';
import type { Burst } from '../manifest.ts';
import type { Process } from '../process.ts';
import type { Login } from '../scenario.ts';
import { RECONNECT_AFTER } from './habits.ts';

const CHANNEL = 1;

interface Behaviour {
  /** Called each time that the channel opens. */
  opened(): void;
  received?(method: Method, content?: Content): void;
}

/** A background actor's one channel, spoken in methods with no client library. It reconnects whatever goes wrong. */
export class Session implements Client {
  ready = false;
  /** Changes with each connection, whose delivery tags mean nothing on the next. */
  link: Link;
  readonly #process: Process;
  readonly #behaviour: Behaviour;
  readonly #login: Required<Login>;

  constructor(process: Process, behaviour: Behaviour) {
    this.#process = process;
    this.#behaviour = behaviour;
    this.#login = process.world.network.loginOf(process.actor);
    this.link = new Link(process, this);
  }

  write(method: Method, content?: Content): void {
    this.link.receive(CHANNEL, method, content);
  }

  publish(burst: Burst): void {
    if (burst.contents.length > 1) this.link.publishAll(CHANNEL, burst);
    else this.write(burst.methods[0] as Method, burst.contents[0]);
  }

  send(_channel: number, method: Method, content?: Content): void {
    switch (method.name) {
      case 'connection.start':
        this.link.receive(0, {
          name: 'connection.start-ok',
          clientProperties: tableFrom({
            connection_name: this.#process.actor,
            capabilities: { consumer_cancel_notify: true },
          }),
          mechanism: 'PLAIN',
          response: `\0${this.#login.user}\0${this.#login.password}`,
          locale: 'en_US',
        });
        break;
      case 'connection.tune':
        this.link.receive(0, { ...method, name: 'connection.tune-ok', heartbeat: 0 });
        this.link.receive(0, { name: 'connection.open', virtualHost: this.#login.vhost });
        break;
      case 'connection.open-ok':
        this.write({ name: 'channel.open' });
        break;
      case 'channel.open-ok':
        this.ready = true;
        this.#behaviour.opened();
        break;
      case 'basic.cancel':
      case 'channel.close':
      case 'connection.close':
        this.link.peerLost();
        this.reset();
        break;
      default:
        this.#behaviour.received?.(method, content);
    }
  }

  heartbeat(): void {}

  close(): void {
    this.reset();
  }

  reset(): void {
    this.ready = false;
    this.#process.after(RECONNECT_AFTER, () => {
      this.link = new Link(this.#process, this);
    });
  }
}
