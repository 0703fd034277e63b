// RabbitMQ stores base64(salt + SHA-256(salt + password)). Web Crypto is asynchronous, and a login is not.
import { sha256 } from '@noble/hashes/sha2.js';
import { encodeText } from '../wire/text.ts';

const SALT_BYTES = 4;

/** A hash is as in a definitions file. With null, nobody can log in. */
export type Password = string | { hash: string } | null;

export function hashPassword(password: string, salt: Iterable<number>): string {
  return btoa(String.fromCharCode(...salt, ...sha256(Uint8Array.from([...salt, ...encodeText(password)]))));
}

export function matchesHash(attempt: string, hash: string): boolean {
  const salt = /^[A-Za-z\d+/]{8}/.exec(hash)?.[0];
  if (!salt) return false;
  const bytes = [...atob(salt).slice(0, SALT_BYTES)].map((byte) => byte.charCodeAt(0));
  return hashPassword(attempt, bytes) === hash;
}

/** A salt that the same run always chooses again. */
export function saltFor(seed: string): number[] {
  return [...sha256(encodeText(seed)).slice(0, SALT_BYTES)];
}
