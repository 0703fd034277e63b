import { Broker, type BrokerHost } from '../../broker/index.ts';

/** A broker whose clock stands still, to try declarations on and to ask questions of. */
export const idleBroker = (observe?: BrokerHost['observe']): Broker =>
  new Broker({ now: () => 0, random: () => 0, wakeAt() {}, observe });
