// "Where would this message go?", as the broker tells it while it routes one.
import { AmqpError, type BrokerEvent, type Envelope } from '../../broker/index.ts';
import { declared, perTopology } from './model.ts';
import type { Topology } from './sketch.ts';

type EventOf<Type> = Extract<BrokerEvent, { type: Type }>;

export interface Journey {
  /** Each exchange that passed it on, in order. */
  hops: EventOf<'routed'>[];
  queues: string[];
  /** The binding that it came closest to, if it reached no queue. */
  nearest?: EventOf<'unroutable'>['nearest'];
  /** The broker's words, if it would not take the message. */
  refusal?: string;
}

/** A broker that is listened to explains each miss, which is too slow for the one that the review asks. */
const observedOf = perTopology((topology) => {
  const heard: BrokerEvent[] = [];
  const { broker } = declared(topology, (event) => {
    if (event.type === 'routed' || event.type === 'unroutable') heard.push(event);
  });
  return { broker, heard };
});

export function journeyOf(topology: Topology, vhost: string, envelope: Envelope): Journey {
  const { broker, heard } = observedOf(topology);
  heard.length = 0;
  try {
    const queues = broker.admin.inspect(vhost).route(envelope);
    const hops = heard.filter((event) => event.type === 'routed');
    return { hops, queues, nearest: heard.find((event) => event.type === 'unroutable')?.nearest };
  } catch (error) {
    if (!(error instanceof AmqpError)) throw error;
    return { hops: [], queues: [], refusal: error.message };
  }
}
