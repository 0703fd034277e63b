import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { AmqpError, hashPassword } from '../../broker/index.ts';
import { createWorld } from './harness.ts';

test('the operator is refused in the same words as a client, and nothing changes', () => {
  const { admin, news } = createWorld();
  admin.declareQueue({ name: 'q' });
  news();
  const refusals = {
    "PRECONDITION_FAILED - inequivalent arg 'durable' for queue 'q' in vhost '/': received 'false' but current is 'true'":
      () => admin.declareQueue({ name: 'q', durable: false }),
    "NOT_FOUND - no exchange 'x' in vhost '/'": () =>
      admin.bind({ source: 'x', destination: 'q', to: 'queue', key: '' }),
    "NOT_FOUND - no vhost 'v'": () => admin.declareExchange({ name: 'x', type: 'direct', vhost: 'v' }),
    "NOT_FOUND - no policy 'p'": () => admin.clearPolicy('p'),
    "NOT_FOUND - no user 'u'": () => admin.setPermissions('u', { configure: '', write: '', read: '' }),
    "PRECONDITION_FAILED - user 'guest' already exists": () => admin.addUser('guest', 'x'),
    'pattern should be regular expression but is invalid': () =>
      admin.setPolicy({ name: 'p', pattern: '(', definition: { expires: 1 } }),
    "PRECONDITION_FAILED - apply-to 'queues ' unrecognised": () =>
      admin.setPolicy({ name: 'p', pattern: '', definition: { expires: 1 }, applyTo: 'queues ' }),
    'A short string holds 255 bytes': () => admin.declareQueue({ name: 'é'.repeat(128) }),
  };
  for (const [text, action] of Object.entries(refusals)) {
    expect(action).toThrow(AmqpError);
    expect(action).toThrow(text);
  }
  expect(news()).toEqual([]);
});

test('guest may only come from loopback', () => {
  const { admin, connect } = createWorld();
  admin.addUser('app', 'app');
  admin.setPermissions('app', { configure: '', write: '', read: '' });
  const refusal =
    'ACCESS_REFUSED - Login was refused using authentication mechanism PLAIN. For details see the broker logfile.';
  expect(connect({ address: '192.0.2.2:41076' }).error()).toBe(refusal);
  expect(connect({ address: '127.0.0.1:41076' }).error()).toBeUndefined();
  expect(connect({ address: '192.0.2.2:41076', user: 'app' }).error()).toBeUndefined();
  admin.updateUser('app', { password: 'new' });
  expect(connect({ user: 'app' }).error()).toBe(refusal);
});

test('a password’s hash is its salt, and the SHA-256 of both', async () => {
  const agree = fc.property(fc.string({ unit: 'grapheme', maxLength: 150, size: 'max' }), (password) => {
    const salt = Buffer.from([1, 200, 3, 255]);
    const digest = createHash('sha256').update(salt).update(password).digest();
    expect(hashPassword(password, salt)).toBe(Buffer.concat([salt, digest]).toString('base64'));
  });
  await fc.assert(agree, { seed: 1 });
});

test('closing a connection tells its client why', () => {
  const { admin, connect } = createWorld();
  const [closed, other] = [connect(), connect()];
  admin.closeConnection(closed.endpoint.id, 'go away');
  expect([closed.error(), other.error()]).toEqual(['CONNECTION_FORCED - go away', undefined]);
});
