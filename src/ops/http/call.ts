// One request to the management API, once its user is known.

import { AmqpError, type Rows, Unavailable } from '../../../broker/index.ts';
import type { AdminEffect } from '../../sim/effects/admin.ts';
import { validationFailed } from '../settings.ts';
import type { Site } from '../site.ts';
import { badRequest, empty, NotModelled, notAuthorised, type Request, type Response, refusal } from './message.ts';

export interface Caller {
  name: string;
  tags: readonly string[];
  /** Whether one of its tags is this one, or includes it. */
  is(tag: 'management' | 'policymaker' | 'monitoring' | 'administrator'): boolean;
  /** Whether it has permissions in the vhost, or is an administrator. */
  enters(vhost: string): boolean;
}

export interface Call {
  site: Site;
  request: Request;
  user: Caller;
  /** The path's `:names`. Those that the route lacks are undefined. */
  at: Record<string, string | undefined> & Record<'vhost' | 'name', string>;
}

type Handler = (call: Call) => Response | Promise<Response>;

export interface Route {
  /** Below /api/. A trailing `?` makes the last part optional. */
  path: string;
  /** `vhost` asks for permissions in the path's vhost. Any route needs one of the four management tags. */
  needs?: 'vhost' | 'monitoring' | 'administrator';
  methods: Partial<Record<'GET' | 'POST' | 'PUT' | 'DELETE', Handler>>;
}

export const vhostAt = ({ site, at }: Call): Rows.VhostRow | undefined =>
  site.broker.admin.list.vhosts().find(({ name }) => name === at.vhost);

export const userAt = ({ site, at }: Call): Rows.UserRow | undefined =>
  site.broker.admin.list.users().find(({ name }) => name === at.user);

export function requireVhost(call: Call): void {
  if (!vhostAt(call)) throw refusal(404, 'not_found', 'vhost_not_found');
}

/** Applies an effect, and words the broker's refusal as the API does. `existed` turns 201 into 204. */
export function change({ site, request }: Call, effect: AdminEffect, existed = true): Response {
  try {
    site.apply({ ...effect, node: request.node });
  } catch (error) {
    if (error instanceof Unavailable) throw new NotModelled('how the API fails when a change lacks its majority');
    if (!(error instanceof AmqpError)) throw error;
    const reason = error.explanation;
    if (error.code === 403) throw notAuthorised('Access refused.');
    if (error.code === 404) throw refusal(404, 'not_found', reason);
    throw badRequest(effect.type === 'set-policy' ? validationFailed(reason) : reason);
  }
  return empty(existed ? 204 : 201);
}
