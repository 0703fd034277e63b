// One request to the management API, once its user is known.

import { AmqpError, type PlainTable, Unavailable } from '../../../broker/index.ts';
import type { AdminEffect } from '../../sim/admin-effects.ts';
import { isRecord } from '../json.ts';
import { cleanText } from '../shell/clean-text.ts';
import type { Site } from '../site.ts';
import {
  badRequest,
  crash,
  empty,
  HttpRefusal,
  NotModelled,
  notAuthorised,
  type Request,
  type Response,
  refusal,
} from './message.ts';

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

export type Body = Record<string, unknown>;

/** The request's JSON object, which must have these keys. */
export function bodyOf({ request }: Call, ...required: string[]): Body {
  const body = parseObject(request.body || '{}');
  if (!body) throw badRequest('not_json');
  const missing = required.filter((key) => !(key in body)).map((key) => `{key_missing,${key}}`);
  // Erlang's printer breaks a list that will not fit on a line.
  if (missing.length > 0) throw badRequest(`[${missing.join(missing.join().length > 76 ? ',\n ' : ',')}]`);
  return body;
}

/** Only a few routes mind what type a body claims to be. */
export function requireJson({ request }: Call): void {
  if (!request.headers.get('content-type')?.startsWith('application/json')) throw new HttpRefusal(empty(415));
}

export function parseObject(text: string): Body | undefined {
  try {
    const value = JSON.parse(cleanText(text));
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function flagIn(body: Body, key: string): boolean {
  const value = body[key] ?? false;
  if (![true, false, 'true', 'false'].includes(value as string)) throw badRequest(['not_boolean', value]);
  return String(value) === 'true';
}

export function textIn(body: Body, key: string, otherwise?: string): string {
  const value = body[key] ?? otherwise;
  if (typeof value !== 'string') throw crash();
  return value;
}

export function tableIn(body: Body, key: string): PlainTable {
  const value = body[key] ?? {};
  if (Array.isArray(value) && value.length === 0) return {};
  if (!isRecord(value)) throw crash();
  // The model, like amqplib, would read it as naming a wire type.
  if (JSON.stringify(value).includes('"!":')) throw new NotModelled('a key named "!"');
  return value;
}

export function requireVhost({ site, at }: Call): void {
  const exists = site.broker.admin.list.vhosts().some(({ name }) => name === at.vhost);
  if (!exists) throw refusal(404, 'not_found', 'vhost_not_found');
}

/** Applies an effect, and words the broker's refusal as the API does. `existed` turns 201 into 204. */
export function change({ site, request }: Call, effect: AdminEffect, existed = true, preamble = ''): Response {
  try {
    site.apply({ ...effect, node: request.node });
  } catch (error) {
    if (error instanceof Unavailable) throw new NotModelled('how the API fails when a change lacks its majority');
    if (!(error instanceof AmqpError)) throw error;
    const reason = error.explanation;
    if (error.code === 403) throw notAuthorised('Access refused.');
    if (error.code === 404) throw refusal(404, 'not_found', reason);
    throw badRequest(preamble ? `${preamble}\n\n${reason}\n` : reason);
  }
  return empty(existed ? 204 : 201);
}
