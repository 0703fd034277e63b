import { jsonText } from '../json.ts';
export interface Request {
  method: string;
  /** Decoded, so `%2F` is a segment `/`. */
  path: string[];
  query: URLSearchParams;
  /** By lower-case name. */
  headers: ReadonlyMap<string, string>;
  body: string;
  login: { user: string; password: string } | undefined;
  /** The node that took the connection, and whether it came from that node's own machine. */
  node: string;
  loopback: boolean;
}

export interface Response {
  status: number;
  body: string;
  headers: Record<string, string>;
}

export const STATUS_TEXTS: Record<number, string> = {
  200: 'OK',
  201: 'Created',
  204: 'No Content',
  400: 'Bad Request',
  401: 'Unauthorized',
  404: 'Not Found',
  405: 'Method Not Allowed',
  415: 'Unsupported Media Type',
  500: 'Internal Server Error',
  503: 'Service Unavailable',
};

export const empty = (status: number, headers: Response['headers'] = {}): Response => ({ status, body: '', headers });

export function json(value: unknown, status = 200): Response {
  // Erlang writes a float with its point.
  const body = jsonText(value).replace(/(_details":\{"rate":-?\d+)\}/g, '$1.0}');
  return { status, body, headers: { 'content-type': 'application/json' } };
}

/** Ends a request early, with this answer. */
export class HttpRefusal extends Error {
  readonly response: Response;

  constructor(response: Response) {
    super(response.body);
    this.response = response;
  }
}

export const refusal = (status: number, error: string, reason: unknown): HttpRefusal =>
  new HttpRefusal(json({ error, reason }, status));

export const badRequest = (reason: unknown): HttpRefusal => refusal(400, 'bad_request', reason);

export const notAuthorised = (reason: string): HttpRefusal => refusal(401, 'not_authorised', reason);

export const objectNotFound = (): HttpRefusal => refusal(404, 'Object Not Found', 'Not Found');

/** What RabbitMQ gives when a request crashes its handler. */
export const crash = (): HttpRefusal => new HttpRefusal(empty(500));

/** Something that the real curl or RabbitMQ would do, and we would only be making up. */
export class NotModelled extends Error {}

export function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw objectNotFound();
  return value;
}
