import type { Cargo, EventOf } from '../../sim/trace.ts';
import { eventPhrases as words } from '../words/event-phrases.ts';
import { code, type Piece, type Sentence, say } from '../words/sentence.ts';

type Methods = Partial<Record<Cargo['kind'], string>>;

const FROM_CLIENT: Methods = { publish: 'basic.publish', ack: 'basic.ack', nack: 'basic.nack', get: 'basic.get' };
const FROM_BROKER: Methods = {
  deliver: 'basic.deliver',
  confirm: 'basic.ack',
  refusal: 'basic.nack',
  return: 'basic.return',
  empty: 'basic.get-empty',
};

/** An AMQP method as it leaves, for a lab that shows frames. */
export function tellFrame({ cargo }: EventOf<'sent'>, actor: Piece): Sentence | undefined {
  const usual = 'reject' in cargo ? 'basic.reject' : (FROM_CLIENT[cargo.kind] ?? FROM_BROKER[cargo.kind]);
  const name = 'method' in cargo ? cargo.method : usual;
  const channel = 'channel' in cargo && cargo.channel > 0 ? words.onChannel(cargo.channel) : '';
  return name === undefined
    ? undefined
    : say`${actor} ${cargo.kind === 'method' || cargo.kind in FROM_CLIENT ? '→' : '←'} ${code(name)}${channel}`;
}
