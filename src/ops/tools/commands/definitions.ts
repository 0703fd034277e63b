import { exportDefinitions } from '../../definitions/export.ts';
import { DefinitionsError } from '../../definitions/file.ts';
import { importDefinitions } from '../../definitions/import.ts';
import { isTooDeep, jsonText, TOO_DEEP, unreadPart } from '../../json.ts';
import { notModelled } from '../../output.ts';
import { validationFailed } from '../../settings.ts';
import { cleanText } from '../../shell/clean-text.ts';
import { type Call, type Commands, isQuiet } from '../command.ts';
import { badArgument, EXIT, error, type Failure } from '../failures.ts';

const STARTED =
  'Successfully started definition import. This process is asynchronous and can take some time. Watch target node logs for completion.';

const codeOf = (failure: unknown): unknown => (failure as { code?: string }).code;

function checkFormat({ flags }: Call): void {
  const format = String(flags.format ?? 'json').toLowerCase();
  if (format === 'erlang') throw notModelled('definitions in Erlang term format');
  if (format !== 'json') throw badArgument('Format should be either json or erlang');
}

function fileFailure(failure: unknown, path: string, access: 'read from' | 'write to'): Failure {
  const problems: Record<string, string> = {
    EACCES: `No permissions to ${access} file ${path} or its parent directory`,
    EISDIR: `Path ${path} is a directory`,
    ENOSPC: `No space left on device hosting ${path}`,
  };
  const code = String(codeOf(failure));
  return error(problems[code] ?? `Could not ${access} file ${path}: ${code.toLowerCase()}`, EXIT.data);
}

const isMissing = ({ files }: Call, path: string): Promise<boolean> =>
  files.read(path).then(
    () => false,
    (failure) => codeOf(failure) === 'ENOENT',
  );

function parse(text: string): unknown {
  if (isTooDeep(text)) throw notModelled(TOO_DEEP);
  try {
    return JSON.parse(text);
  } catch {
    const rest = unreadPart(text).trimEnd();
    const problem = rest ? `{:unexpected_token, ${JSON.stringify(rest.slice(0, 200))}}` : ':unexpected_end_of_buffer';
    throw error(`Failed to deserialise input (format: JSON) (error: ${problem})`, EXIT.data);
  }
}

function explain({ message, cause, effect }: DefinitionsError): string {
  const [, kind, name] = /^no (vhost|user) '(.*)'$/.exec(message) ?? [];
  if (kind === 'vhost') return `Please create virtual host "${name}" prior to importing definitions.`;
  if (kind === 'user') return `{no_such_user,<<"${name}">>}`;
  if (effect?.type === 'set-policy')
    return `${validationFailed(message)} (vhost: "${effect.vhost}" key: "${effect.name}")`;
  return cause ? `${cause.message.split(' ')[0]?.toLowerCase()}: ${message}` : `invalid_definitions_file\n${message}`;
}

export const DEFINITIONS: Commands = {
  export_definitions: {
    takes: 'path',
    async check(call) {
      checkFormat(call);
      const directory = /^(.+)[/\\]/.exec(call.args[0])?.[1];
      if (directory && (await isMissing(call, directory))) throw badArgument(`Directory ${directory} does not exist`);
    },
    banner: ({ args: [path] }) =>
      path === '-' ? undefined : `Exporting definitions in JSON to a file at "${path}" ...`,
    async run({ site, files, args: [path], write }) {
      const text = jsonText(exportDefinitions(site));
      if (path === '-') write(text);
      else await files.write(path, text).catch((failure) => Promise.reject(fileFailure(failure, path, 'write to')));
      return {};
    },
  },

  import_definitions: {
    takes: 'path?',
    async check(call) {
      checkFormat(call);
      const [path] = call.args;
      if (path && (await isMissing(call, path))) throw badArgument(`File ${path} does not exist`);
    },
    banner: ({ args: [path] }) =>
      `Importing definitions in JSON from ${path ? `a file at "${path}"` : 'standard input'} ...`,
    async run(call) {
      const {
        site,
        files,
        args: [path],
        node,
      } = call;
      const text = path
        ? await files.read(path).catch((failure) => Promise.reject(fileFailure(failure, path, 'read from')))
        : call.stdin;
      if (text === '') throw path ? error(`File ${path} is zero-sized`, EXIT.data) : error('not_enough_args');
      try {
        importDefinitions(site, parse(cleanText(text)), node);
      } catch (failure) {
        throw failure instanceof DefinitionsError ? error(explain(failure)) : failure;
      }
      return { text: isQuiet(call) ? undefined : STARTED, json: { node, result: 'ok' } };
    },
  },
};
