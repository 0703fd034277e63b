import { type Access, label, type Resource } from '../resource.ts';
import { AmqpError } from '../wire/errors.ts';
import { hashPassword, matchesHash, type Password, saltFor } from './password.ts';
import { Pattern } from './pattern.ts';

/** Nearly every permission is this one, and each new broker would parse it again. */
const EVERYTHING = new Pattern('.*');

export class User {
  readonly name: string;
  password: Password;
  tags: readonly string[];
  /** By vhost. */
  readonly permissions = new Map<string, Record<Access, Pattern>>();
  /** By vhost, then by exchange. The patterns may hold {username} and {vhost}. */
  readonly topicPermissions = new Map<string, Map<string, { write: string; read: string }>>();
  readonly #topicPatterns = new Map<string, Pattern>();

  constructor(name: string, password: Password, tags: readonly string[]) {
    this.name = name;
    this.password = password;
    this.tags = tags;
  }

  get passwordHash(): string {
    const { password } = this;
    return typeof password === 'string' ? hashPassword(password, saltFor(this.name)) : (password?.hash ?? '');
  }

  hasPassword(attempt: string | undefined): boolean {
    if (!attempt) return false;
    return typeof this.password === 'string' ? this.password === attempt : matchesHash(attempt, this.passwordHash);
  }

  grant(vhost: string, { configure, write, read }: Record<Access, string>): void {
    this.permissions.set(vhost, { configure: permission(configure), write: permission(write), read: permission(read) });
  }

  grantTopic(vhost: string, exchange: string, patterns: { write: string; read: string }): void {
    for (const pattern of [patterns.write, patterns.read]) this.#topicPattern(pattern, vhost);
    this.topicPermissions.set(vhost, (this.topicPermissions.get(vhost) ?? new Map()).set(exchange, patterns));
  }

  permit(access: Access, resource: Resource, topicKey?: string): void {
    const { kind, vhost } = resource;
    const name = resource.name === '' && kind === 'exchange' ? 'amq.default' : resource.name;
    if (topicKey === undefined) {
      if (this.permissions.get(vhost.name)?.[access].matches(name)) return;
    } else {
      const pattern = this.topicPermissions.get(vhost.name)?.get(name)?.[access as 'read' | 'write'];
      if (pattern === undefined || this.#topicPattern(pattern, vhost.name).matches(topicKey)) return;
    }
    const target = `${topicKey === undefined ? '' : `topic '${topicKey}' in `}${label({ kind, name, vhost })}`;
    throw new AmqpError('ACCESS_REFUSED', `${access} access to ${target} refused for user '${this.name}'`);
  }

  #topicPattern(source: string, vhost: string): Pattern {
    const filled = source.replaceAll('{username}', () => this.name).replaceAll('{vhost}', () => vhost);
    const pattern = this.#topicPatterns.get(filled) ?? permission(filled);
    this.#topicPatterns.set(filled, pattern);
    return pattern;
  }
}

/** An empty permission grants nothing. */
function permission(source: string): Pattern {
  return source === EVERYTHING.source ? EVERYTHING : new Pattern(source, source || '^$');
}
