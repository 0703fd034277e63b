// The HTTP API publishes and gets as RabbitMQ's does: on a short connection of its own, as the user who asked.
import {
  type Content,
  createContent,
  type Method,
  type PlainTable,
  type Properties,
  tableFrom,
} from '../../../broker/index.ts';
import type { World } from '../world.ts';

const CHANNEL = 1;

export const ACK_MODES = [
  'ack_requeue_true',
  'ack_requeue_false',
  'reject_requeue_true',
  'reject_requeue_false',
] as const;

export type Errand = { node: string; vhost: string; user: string; password: string } & (
  | {
      type: 'publish-message';
      exchange: string;
      key: string;
      properties: Omit<Properties, 'headers'> & { headers?: PlainTable };
      bytes: number[];
    }
  | { type: 'get-messages'; queue: string; count: number; ackMode: (typeof ACK_MODES)[number] }
);

/** What the broker has said on an errand's channel. A replicated queue takes virtual time to answer. */
export interface Answers {
  heard: { method: Method; content: Content | undefined }[];
  over: boolean;
}

/** An effect is JSON and gives no result, so what came of one is kept beside it. */
const answers = new WeakMap<Errand, Answers>();

export const answersTo = (errand: Errand): Answers | undefined => answers.get(errand);

export function runErrand(errand: Errand, { broker, recorder, clock }: World): void {
  const record: Answers = { heard: [], over: false };
  answers.set(errand, record);
  const write = (channel: number, method: Method, content?: Content): void =>
    void clock.after(0, () => connection.receive(channel, method, content));
  const hangUp = (): void =>
    write(0, { name: 'connection.close', replyCode: 200, replyText: '', classId: 0, methodId: 0 });
  let lastTag = 0;

  const proceed = (more: boolean): void => {
    if (errand.type === 'publish-message') {
      const { exchange, key, bytes } = errand;
      const { headers, ...plain } = errand.properties;
      const content = createContent(
        { ...plain, ...(headers && { headers: tableFrom(headers) }) },
        Uint8Array.from(bytes),
      );
      content.id = recorder.addMessage(exchange, key, content);
      write(CHANNEL, { name: 'confirm.select', noWait: true });
      write(CHANNEL, { name: 'basic.publish', exchange, routingKey: key, mandatory: true, immediate: false }, content);
    } else if (more && lastTag < errand.count) {
      write(CHANNEL, { name: 'basic.get', queue: errand.queue, noAck: errand.ackMode === 'ack_requeue_false' });
    } else {
      if (errand.ackMode.startsWith('reject') && lastTag > 0) {
        const requeue = errand.ackMode.endsWith('true');
        write(CHANNEL, { name: 'basic.nack', deliveryTag: lastTag, multiple: true, requeue });
      }
      // Closing gives back whatever is still unacked.
      hangUp();
    }
  };

  const send = (_channel: number, method: Method, content?: Content): void => {
    record.heard.push({ method, content });
    switch (method.name) {
      case 'connection.start': {
        const login = { mechanism: 'PLAIN', response: `\0${errand.user}\0${errand.password}`, locale: 'en_US' };
        write(0, { name: 'connection.start-ok', clientProperties: tableFrom(), ...login });
        break;
      }
      case 'connection.tune':
        write(0, { ...method, name: 'connection.tune-ok', heartbeat: 0 });
        write(0, { name: 'connection.open', virtualHost: errand.vhost });
        write(CHANNEL, { name: 'channel.open' });
        break;
      case 'basic.get-ok':
        lastTag = method.deliveryTag;
        proceed(true);
        break;
      case 'channel.open-ok':
      case 'basic.get-empty':
        proceed(method.name === 'channel.open-ok');
        break;
      case 'basic.ack':
      case 'basic.nack':
      case 'channel.close':
        hangUp();
        break;
      case 'connection.close':
        write(0, { name: 'connection.close-ok' });
        break;
    }
  };
  const close = (): void => {
    record.over = true;
  };
  const connection = broker.connect({ send, close, heartbeat: () => {} }, { address: '127.0.0.1', node: errand.node });
}
