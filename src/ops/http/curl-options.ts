import { type Options, optionsOf } from '../options.ts';
import { NotModelled } from './message.ts';

/** Ends curl with one of its own exit codes. */
export class CurlError extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

export const USAGE_ERROR = 2;

/** A trailing `=` takes a value. */
const OPTIONS = {
  'data=': 'd',
  'data-ascii=': '',
  'data-binary=': '',
  'data-raw=': '',
  fail: 'f',
  'fail-with-body': '',
  get: 'G',
  globoff: 'g',
  head: 'I',
  'header=': 'H',
  help: 'h',
  include: 'i',
  'json=': '',
  'output=': 'o',
  'request=': 'X',
  'show-error': 'S',
  silent: 's',
  'url=': '',
  'user=': 'u',
  verbose: 'v',
  'write-out=': 'w',
  // These change nothing where there is no TLS, redirect, delay or progress meter.
  basic: '',
  compressed: '',
  'connect-timeout=': '',
  'http1.1': '',
  insecure: 'k',
  ipv4: '4',
  location: 'L',
  'max-time=': 'm',
  'no-progress-meter': '',
};

export type Option = keyof typeof OPTIONS extends infer Key ? (Key extends `${infer Name}=` ? Name : Key) : never;

/** curl 7.88's other options, but for those that go with a protocol other than HTTP. */
const UNMODELLED_LETTERS = '#0123:6aAbBcCDeEFjJKlMnNOpPqQrRtTUVxyYzZ';
const UNMODELLED_NAMES =
  /^(anyauth|cacert|capath|cert|config|continue-at|cookie|create-dirs|data-urlencode|digest|dump-header|fail-early|form|http[0-9]|interface|ipv6|key|limit-rate|manual|max-(filesize|redirs)|negotiate|netrc|next|no-|noproxy|ntlm|oauth2-bearer|output-dir|parallel|path-as-is|progress-bar|proto|proxy|range|raw|referer|remote-|resolve|retry|socks|ssl|stderr|tcp-|tls|trace|unix-socket|upload-file|url-query|user-agent|version)/;

const SPECS = Object.entries(OPTIONS).map(([key, letter]) => ({
  name: key.replace('=', '') as Option,
  letter,
  takesValue: key.endsWith('='),
}));

export const OPTION_NAMES = SPECS.map(({ name }) => `--${name}`);

export type CurlOptions = Options<Option>;

/** Each bare word is a `url`. */
export function parseOptions(args: readonly string[]): CurlOptions {
  const parsed: [Option, string][] = [];
  const rest = [...args];
  const take = (spec: (typeof SPECS)[number] | undefined, typed: string, real: boolean, attached = ''): void => {
    if (!spec)
      throw real ? new NotModelled(`the option ${typed}`) : new CurlError(USAGE_ERROR, `option ${typed}: is unknown`);
    const value = spec.takesValue ? attached || rest.shift() : '';
    if (value === undefined) throw new CurlError(USAGE_ERROR, `option ${typed}: requires parameter`);
    parsed.push([spec.name, value]);
  };
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (!arg.startsWith('-')) parsed.push(['url', arg]);
    else if (arg.startsWith('--'))
      take(
        SPECS.find(({ name }) => name === arg.slice(2)),
        arg,
        UNMODELLED_NAMES.test(arg.slice(2)),
      );
    else {
      for (let at = 1; at === 1 || at < arg.length; at++) {
        const letter = arg[at] ?? '-';
        const spec = SPECS.find((each) => each.letter === letter);
        take(spec, arg, UNMODELLED_LETTERS.includes(letter), arg.slice(at + 1));
        if (spec?.takesValue) break;
      }
    }
  }
  return optionsOf(parsed);
}
