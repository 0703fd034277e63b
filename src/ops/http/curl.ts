// curl 7.88, as Debian 12 has it. It draws no progress meter, as if `-s` were always given with `-S`.
import { NOT_MODELLED_CODE } from '../output.ts';
import type { Site, Tool, ToolCall, ToolResult } from '../site.ts';
import { CurlError, type CurlOptions, OPTION_NAMES, type Option, parseOptions, USAGE_ERROR } from './curl-options.ts';
import { NotModelled, type Response, STATUS_TEXTS } from './message.ts';
import { parseUrl, transfer } from './transfer.ts';

const TRY_HELP = "curl: try 'curl --help' or 'curl --manual' for more information\n";
const DATA: Option[] = ['data', 'data-ascii', 'data-binary', 'data-raw', 'json'];

export const curl: Tool = async (call, site) => {
  const result = { stdout: '', stderr: '', exitCode: 0 };
  try {
    const options = parseOptions(call.args);
    if (options.has('help'))
      return { ...result, stdout: `Usage: curl [options...] <url>\nWarren models: ${OPTION_NAMES.join(' ')}\n` };
    if (!options.has('url')) throw new CurlError(USAGE_ERROR, call.args.length > 0 ? 'no URL specified!' : '');
    const data = await dataOf(options, call, result);
    for (const [nth, url] of options.all('url').entries())
      await fetchOne(url, options.all('output')[nth], data, options, call, site, result);
    return result;
  } catch (error) {
    if (error instanceof NotModelled)
      return { ...result, stderr: `curl: Warren does not model ${error.message}.\n`, exitCode: NOT_MODELLED_CODE };
    if (!(error instanceof CurlError)) throw error;
    return { ...result, stderr: (error.message && `curl: ${error.message}\n`) + TRY_HELP, exitCode: error.code };
  }
};

async function dataOf(
  options: CurlOptions,
  { stdin, files }: ToolCall,
  result: ToolResult,
): Promise<string | undefined> {
  const parts: string[] = [];
  for (const [name, value] of options.given.filter(([each]) => DATA.includes(each))) {
    const path = name !== 'data-raw' && value.startsWith('@') ? value.slice(1) : undefined;
    const unreadable = (): string => {
      if (!options.has('silent'))
        result.stderr += `Warning: Couldn't read data from file "${path}", this makes an empty POST.\n`;
      return '';
    };
    const text = path === undefined ? value : path === '-' ? stdin : await files.read(path).catch(unreadable);
    parts.push(path !== undefined && /^data(-ascii)?$/.test(name) ? text.replace(/[\r\n]/g, '') : text);
  }
  return parts.length > 0 ? parts.join(options.has('json') ? '' : '&') : undefined;
}

async function fetchOne(
  url: string,
  output: string | undefined,
  data: string | undefined,
  options: CurlOptions,
  { files }: ToolCall,
  site: Site,
  result: ToolResult,
): Promise<void> {
  let response: Response | undefined;
  result.exitCode = 0;
  try {
    const inQuery = options.has('get') && data !== undefined;
    const target = parseUrl(inQuery ? `${url}${url.includes('?') ? '&' : '?'}${data}` : url);
    const usual = options.has('head') ? 'HEAD' : data === undefined || inQuery ? 'GET' : 'POST';
    const method = options.get('request') ?? usual;
    const headers = new Map(
      options
        .all('header')
        .map(halves)
        .map(([name, value = '']) => [name.toLowerCase(), value.trim()]),
    );
    if (options.has('json')) headers.set('content-type', 'application/json');
    const login = loginOf(headers.get('authorization'), options.get('user') ?? target.login);
    response = await transfer(target, { method, headers, login, body: inQuery ? '' : (data ?? '') }, site);

    const head = headOf(response, site);
    if (options.has('verbose')) {
      const sent = [
        `${method} ${target.resource} HTTP/1.1`,
        `Host: ${target.host}:${target.port}`,
        ...options.all('header'),
        '',
      ];
      const lines = [...sent.map((line) => `> ${line}`), ...head.map((line) => `< ${line}`)];
      result.stderr += `* Connected to ${target.host} port ${target.port}\n${lines.join('\n')}\n`;
    }
    const failed = response.status >= 400 && (options.has('fail') || options.has('fail-with-body'));
    const shownHead = options.has('include') || options.has('head') ? head.map((line) => `${line}\r\n`).join('') : '';
    const text = shownHead + (method === 'HEAD' || (failed && options.has('fail')) ? '' : response.body);
    if (output === undefined || output === '-') result.stdout += text;
    else if (output !== '/dev/null')
      await files
        .write(output, text)
        .catch(() => Promise.reject(new CurlError(23, 'Failure writing output to destination')));
    if (failed) throw new CurlError(22, `The requested URL returned error: ${response.status}`);
  } catch (error) {
    if (!(error instanceof CurlError)) throw error;
    result.exitCode = error.code;
    if (!options.has('silent') || options.has('show-error'))
      result.stderr += `curl: (${error.code}) ${error.message}\n`;
  }
  result.stdout += writeOut(options.get('write-out') ?? '', response);
}

/** Either side of the first colon. */
const halves = (text: string): [string, string?] => text.split(/:(.*)/s, 2) as [string, string?];

function loginOf(
  authorization: string | undefined,
  given: string | undefined,
): { user: string; password: string } | undefined {
  const encoded = /^Basic ((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?)$/i.exec(
    authorization ?? '',
  )?.[1];
  const pair = encoded === undefined ? given : atob(encoded);
  if (pair === undefined) return undefined;
  const [user, password] = halves(pair);
  if (password === undefined) throw new NotModelled(`the password prompt. Give it as -u ${user}:PASSWORD`);
  return { user, password };
}

function headOf({ status, headers, body }: Response, site: Site): string[] {
  const length = status === 204 ? {} : { 'content-length': new TextEncoder().encode(body).length };
  const all = Object.entries({ ...headers, ...length, date: new Date(site.now()).toUTCString(), server: 'Cowboy' });
  return [`HTTP/1.1 ${status} ${STATUS_TEXTS[status]}`, ...all.map(([name, value]) => `${name}: ${value}`).sort(), ''];
}

function writeOut(format: string, response: Response | undefined): string {
  const code = String(response?.status ?? 0).padStart(3, '0');
  const values: Record<string, string> = {
    http_code: code,
    response_code: code,
    content_type: response?.headers['content-type'] ?? '',
  };
  const escapes: Record<string, string> = { '\\n': '\n', '\\r': '\r', '\\t': '\t', '%%': '%' };
  return format.replace(/%\{(\w*)\}|\\[nrt]|%%/g, (match, name?: string) => {
    if (name === undefined) return escapes[match] as string;
    if (!Object.hasOwn(values, name)) throw new NotModelled(`the --write-out variable '${name}'`);
    return values[name] as string;
  });
}
