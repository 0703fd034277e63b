import { expect, test } from 'vitest';
import { watchForTampering } from '../../src/sandbox/tampering.ts';

const define = (key, descriptor) => (prototype) => Object.defineProperty(prototype, key, descriptor);

test.each([
  ['a new member', (prototype) => Object.assign(prototype, { more: 1 })],
  ['a replaced method', (prototype) => Object.assign(prototype, { ack() {} })],
  ['a deleted method', (prototype) => delete prototype.ack],
  ['one member swapped for another', (prototype) => delete prototype.ack && Object.assign(prototype, { more: 1 })],
  ['a replaced getter', define('size', { get: () => 2 })],
  ['a getter made a value', define('size', { value: 1 })],
  ['a method made a getter that throws', define('ack', { get: () => JSON.parse('') })],
])('%s is noticed', (_, tamper) => {
  class Channel {
    ack() {}
    get size() {
      return 1;
    }
  }
  const tampered = watchForTampering([Channel]);
  expect(tampered()).toBe(false);
  tamper(Channel.prototype);
  expect(tampered()).toBe(true);
});
