// Reads a request's JSON, and refuses it as the API does.
import type { PlainTable } from '../../../broker/index.ts';
import { isRecord, isTooDeep, TOO_DEEP } from '../json.ts';
import { splitTags } from '../settings.ts';
import { cleanText } from '../shell/clean-text.ts';
import type { Call } from './call.ts';
import { badRequest, crash, empty, HttpRefusal, NotModelled } from './message.ts';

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
  if (isTooDeep(text)) throw new NotModelled(TOO_DEEP);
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

/** As a list, or with commas between. */
export const tagsIn = ({ tags = [] }: Body): string[] => [tags].flat().flatMap((tag) => splitTags(String(tag)));
