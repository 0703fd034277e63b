// One command line, in the real tools' order: flags, arguments, the node's state, the banner, the work.

import { AmqpError, PatternError, Unavailable } from '../../../broker/index.ts';
import { installationOf } from '../installation.ts';
import { notModelled, Refusal } from '../output.ts';
import type { Site, ToolCall, ToolResult } from '../site.ts';
import { type Description, descriptionOf, type ToolName } from './catalogue.ts';
import { type Call, type Command, isQuiet, type Reply } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { EXIT, error, Failure, invalid, Misuse, tooFew, tooMany, unfit } from './failures.ts';
import { type Flags, parseLine, TABLE_FLAGS } from './flags.ts';
import { FORMATTERS } from './formatters.ts';
import { commandHelp, noSuchCommand, toolHelp, usageOf } from './help.ts';
import { requireRuntime, resolveNode, shownName } from './reach.ts';

export async function runTool(tool: ToolName, { args, stdin, files }: ToolCall, site: Site): Promise<ToolResult> {
  const line = args.length === 1 && /^--(help|version)$/.test(args[0] ?? '') ? args.map((flag) => flag.slice(2)) : args;
  const [name] = parseLine(line).words;
  const description = name === undefined ? undefined : descriptionOf(tool, name);
  const result = { stdout: '', stderr: '', exitCode: 0 };
  const write = (text: string): void => {
    result.stdout += text;
  };
  let flags: Flags = {};
  try {
    if (!name || !description) throw noSuchCommand(tool, name);
    const command = COMMANDS.get(name);
    const parsed = parseLine(line, grammarOf(description, command));
    const words = parsed.words.slice(1) as Call['args'];
    flags = { ...command?.defaults, ...parsed.flags };
    if (parsed.invalid.length > 0) throw invalid(['Invalid options for this command:', ...parsed.invalid].join('\n'));
    if (flags.help || name === 'help') {
      const topic = flags.help ? name : words[0];
      write(`${topic ? commandHelp(tool, topic) : toolHelp(tool)}\n`);
    } else {
      if (!command) throw notModelled(`'${tool} ${name}'`);
      const node = flags.node === undefined ? site.node : resolveNode(site, String(flags.node));
      const { admin, cluster } = site.broker;
      const at = { node, vhost: String(flags.vhost ?? '/'), installation: installationOf(site, node) };
      await carryOut(command, { site, list: admin.list, cluster, ...at, args: words, flags, stdin, files, write });
    }
  } catch (failure) {
    if (!(failure instanceof Refusal)) throw failure;
    const json = flags.formatter === 'json' && failure instanceof Failure && failure.json;
    const usage = failure instanceof Misuse && description && usageOf(tool, description);
    const text = usage ? `${failure.message}\nArguments given:\n\t${args.join(' ')}\n${usage}` : failure.message;
    result.stderr = json ? `${JSON.stringify(json)}\n` : text && `${text}\n`;
    result.exitCode = json ? EXIT.unavailable : failure.code;
  }
  const shown = (text: string): string => text.replaceAll(site.node, () => shownName(site, site.node));
  return { ...result, stdout: shown(result.stdout), stderr: shown(result.stderr) };
}

export function grammarOf(description: Description, command: Command | undefined): Description {
  return { ...description, flags: { ...description.flags, ...(command?.table !== undefined && TABLE_FLAGS) } };
}

async function carryOut(command: Command, call: Call): Promise<void> {
  const { site, node, flags, args } = call;
  const takes = command.takes?.split(' ') ?? [];
  if (args.length < takes.filter((each) => !/[?*]$/.test(each)).length) throw tooFew();
  if (args.length > takes.length && !command.takes?.endsWith('*')) throw tooMany();
  const formatter = String(flags.formatter ?? command.table ?? '');
  if (!Object.keys(command.table ? FORMATTERS : { json: true, '': true }).includes(formatter)) {
    const known = Object.hasOwn(FORMATTERS, formatter);
    if (known) throw notModelled(`--formatter ${formatter} for this command`);
    throw new Failure(`There is no formatter '${formatter}'. Use one of: ${Object.keys(FORMATTERS).join(', ')}.`, 1);
  }
  if (flags['erlang-cookie']) throw notModelled('--erlang-cookie');
  await command.check?.(call);
  if (command.needs !== 'runtime' && command.needs !== 'nothing') requireApplication(call, command.needs !== 'stopped');
  const banner = isQuiet(call) || formatter === 'json' || formatter === 'csv' ? undefined : command.banner?.(call);
  if (banner) call.write(`${banner}\n`);
  if (flags['dry-run']) return;
  if (command.needs === 'runtime') requireRuntime(site, node);
  try {
    let reply = await command.run(call);
    // Only the listings that take columns print nothing at all when they are empty.
    if (Array.isArray(reply) && reply.length === 0 && !command.columns) reply = { text: '', json: [] };
    for (const text of replyLines(reply, formatter, call)) call.write(`${text}\n`);
  } catch (refusal) {
    if (refusal instanceof Unavailable) {
      await site.wait(refusal.timeout);
      throw error(`Khepri has timed out on node ${node}.\nKhepri cluster could be in minority.`, EXIT.temporary);
    }
    if (refusal instanceof PatternError && refusal.offset === undefined) throw notModelled(refusal.problem);
    throw refusal instanceof AmqpError ? error(refusal.explanation) : refusal;
  }
}

function requireApplication({ site, cluster, node }: Call, running: boolean): void {
  requireRuntime(site, node);
  if ((cluster.node(node).state === 'running') === running) return;
  const [state, verb] = running ? ['running', 'Start'] : ['stopped', 'Stop'];
  const advice = `${verb} it with 'rabbitmqctl ${verb.toLowerCase()}_app'.`;
  throw unfit(`this command requires the 'rabbit' app to be ${state} on the target node. ${advice}`);
}

function replyLines(reply: Reply, formatter: string, { node, flags }: Call): string[] {
  if (Array.isArray(reply)) return FORMATTERS[formatter as keyof typeof FORMATTERS](reply, flags);
  const { text, json } =
    typeof reply === 'string'
      ? { text: reply, json: { message: reply } }
      : (reply ?? { text: undefined, json: { node, result: 'ok' } });
  if (formatter === 'json') return json ? [JSON.stringify(json)] : [];
  return text === undefined ? [] : [text];
}
