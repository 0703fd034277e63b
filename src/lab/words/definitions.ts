// What is said of a definitions file: why it cannot be read, and what was left out of it.
import type { Flaw } from '../../ops/definitions/file.ts';
import type { Omission } from '../../ops/definitions/omissions.ts';
import { counted, number } from './numbers.ts';
import { code, joined, type Sentence, say, strong } from './sentence.ts';

const inVhost = (vhost: string): Sentence => (vhost === '/' ? [] : say` in vhost ${code(vhost)}`);
const listed = (keys: string[]): Sentence =>
  joined(
    keys.map((key) => [code(key)]),
    ', ',
  );

export function omission(left: Omission): Sentence {
  switch (left.kind) {
    case 'parameter':
      return say`The ${code(left.component)} parameter ${strong(left.name)}${inVhost(left.vhost)} is not modelled.`;
    case 'global-parameter':
      return say`The global parameter ${strong(left.name)} is not modelled.`;
    case 'user-limits':
      return say`The limits of user ${strong(left.name)} are not modelled.`;
    case 'password':
      return say`User ${strong(left.name)} cannot log in: ${code(left.algorithm)} is not modelled.`;
    case 'credentials':
      return say`Dropped ${counted(left.count, 'password or hash', 'passwords and hashes')}.`;
    case 'server-named':
      return say`Queue ${strong(left.name)}${inVhost(left.vhost)} has a name that only the broker may give. RabbitMQ skips it too.`;
    case 'policy-keys':
      return say`Policy ${strong(left.name)}${inVhost(left.vhost)} is kept, but ${listed(left.keys)} will do nothing here.`;
    case 'arguments':
      return say`Queue ${strong(left.name)}${inVhost(left.vhost)} is kept, but ${listed(left.keys)} will do nothing here.`;
    case 'binding':
      return say`The binding from ${strong(left.source)} to ${strong(left.destination)}${inVhost(left.vhost)} is left out: ${code(left.reason)}`;
    default:
      return say`The ${left.kind} ${strong(left.name)}${inVhost(left.vhost)} is left out: ${code(left.reason)}`;
  }
}

export function flaw(why: Flaw): Sentence {
  switch (why.kind) {
    case 'shape':
      return say`${code(why.path)} should be ${code(why.expected)}.`;
    case 'syntax':
      return say`The JSON is broken at line ${why.line}, column ${why.column}.`;
    case 'too-large':
      return say`The file is larger than ${why.megabytes} MB.`;
    case 'too-many':
      return say`The file has more than ${number(why.most)} ${why.of}. Export one vhost at a time.`;
    case 'empty':
      return say`The file is empty.`;
    case 'encoding':
      return say`The file is not UTF-8 text. Save it as UTF-8.`;
    case 'cut-off':
      return say`The JSON stops half way: the file is cut off.`;
    case 'not-definitions':
      return say`The file has no queues, exchanges or other definitions.`;
  }
}
