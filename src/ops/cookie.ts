import { md5 } from '@noble/hashes/legacy.js';

/** How nodes and tools show an Erlang cookie. */
export const cookieHash = (cookie: string): string =>
  btoa(String.fromCharCode(...md5(new TextEncoder().encode(cookie))));
