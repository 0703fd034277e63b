// What the machine's apt sources offer. Erlang's dozen packages always move together, so here they are one.
import { ERTS_OF, RABBITMQ_VERSION } from '../versions.ts';

export interface Offer {
  version: string;
  source: string;
  /** The Erlang/OTP release that it holds. */
  erlang?: string;
}

export const ERLANG_PACKAGE = 'erlang-base';

const DEBIAN = 'http://deb.debian.org/debian bookworm/main amd64 Packages';
const MIRROR = 'http://mirror.shop.example/rabbitmq bookworm/main amd64 Packages';

export const RABBITMQ_OFFER: Offer = { version: `${RABBITMQ_VERSION}-1`, source: MIRROR };

export const offerOfErlang = (erlang: string): Offer =>
  erlang.startsWith('25.')
    ? { version: `1:${erlang}+dfsg-1`, source: DEBIAN, erlang }
    : { version: `1:${erlang}-1`, source: MIRROR, erlang };

/** Newest first. */
export const OFFERS = new Map<string, Offer[]>([
  [ERLANG_PACKAGE, Object.keys(ERTS_OF).map(offerOfErlang)],
  ['rabbitmq-server', [RABBITMQ_OFFER]],
]);
