const PARTS = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];
const NAMES_ITS_ZONE = /(?:Z|GMT|UTC?|[ECMP][SD]T|:\d\d(?:\.\d+)?\s*[+-]\d\d:?\d\d)(?:[+-]\d+)?(?:\s*\(.*\))?\s*$/i;
const LOCALE = 'en-US';

type Formatter = (this: unknown, locale?: Intl.LocalesArgument, options?: object) => string;

/** Makes `Date` and `Intl` tell the given time, on a machine set to UTC and American English. */
export function installDate(now: () => number): void {
  const RealDate = Date;
  const proto = RealDate.prototype as unknown as Record<string, unknown>;
  const realParse = RealDate.parse;

  const parse = (value: unknown): number => {
    const text = String(value);
    if (NAMES_ITS_ZONE.test(text) || /^\d{4}(-\d\d){0,2}$/.test(text)) return realParse(text);
    return realParse(/^\d{4}-\d\d-\d\d[T ]\d\d:[\d:.]+$/.test(text) ? `${text.replace(' ', 'T')}Z` : `${text} UTC`);
  };
  const timeOf = (args: unknown[]): unknown => {
    if (args.length > 1) return RealDate.UTC(...(args as [number]));
    if (args.length === 0) return now();
    return typeof args[0] === 'string' ? parse(args[0]) : args[0];
  };

  for (const part of PARTS) {
    proto[`get${part}`] = proto[`getUTC${part}`];
    proto[`set${part}`] = proto[`setUTC${part}`];
  }
  const written = (pattern: string) =>
    function (this: Date): string {
      return this.toUTCString().replace(/^(\w+), (\d+) (\w+) (\S+) (\S+) GMT$/, pattern);
    };
  const zone = 'GMT+0000 (Coordinated Universal Time)';
  Object.assign(proto, {
    getDay: proto.getUTCDay,
    getTimezoneOffset: () => 0,
    toDateString: written('$1 $3 $2 $4'),
    toTimeString: written(`$5 ${zone}`),
    toString: written(`$1 $3 $2 $4 $5 ${zone}`),
  });

  const pinned = ([locale, options]: unknown[]) => [locale ?? LOCALE, { timeZone: 'UTC', ...(options as object) }];
  const pin = (owner: object, name: string): void => {
    const format = Reflect.get(owner, name) as Formatter;
    Reflect.set(owner, name, function (this: unknown, ...args: unknown[]) {
      return Reflect.apply(format, this, pinned(args));
    });
  };
  for (const name of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) pin(proto, name);
  pin(Number.prototype, 'toLocaleString');

  const RealFormat = Intl.DateTimeFormat;
  const createFormat = (args: unknown[]): Intl.DateTimeFormat => {
    const real: Intl.DateTimeFormat = Reflect.construct(RealFormat, pinned(args));
    const { format } = real;
    const toParts = real.formatToParts.bind(real);
    return Object.defineProperties(real, {
      format: { value: (date?: Date | number) => format(date ?? now()) },
      formatToParts: { value: (date?: Date | number) => toParts(date ?? now()) },
    });
  };
  Intl.DateTimeFormat = new Proxy(RealFormat, {
    construct: (_, args) => createFormat(args),
    apply: (_, __, args) => createFormat(args),
  });
  Intl.NumberFormat = new Proxy(Intl.NumberFormat, {
    construct: (real, args) => Reflect.construct(real, pinned(args)),
    apply: (real, _, args) => Reflect.construct(real, pinned(args)),
  });

  Object.assign(RealDate, { now, parse });
  globalThis.Date = new Proxy(RealDate, {
    construct: (_, args, target) => Reflect.construct(RealDate, [timeOf(args)], target),
    apply: () => new RealDate(now()).toString(),
  });
  proto.constructor = globalThis.Date;
}
