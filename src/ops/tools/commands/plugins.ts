// rabbitmq-plugins works on the enabled_plugins file, and then tells the node if it is running.
import { pluginsNeededBy } from '../../../../broker/index.ts';
import { notModelled } from '../../output.ts';
import { CATALOGUE } from '../catalogue.ts';
import type { Call, Command, Commands } from '../command.ts';
import { badArgument, EXIT, error, tooFew, unfit } from '../failures.ts';
import { parsePluginsFile, pluginsFile } from '../plugins-file.ts';
import { obstacleTo } from '../reach.ts';

export const KNOWN = new Map(Object.entries(CATALOGUE.plugins));
/** What the libraries that plugins need bring with them. */
const LIBRARY_NEEDS = new Map([['oauth2_client', ['jose']]]);

export function withLibraries(plugins: readonly string[]): string[] {
  const all = new Set(plugins);
  for (const name of all) for (const need of KNOWN.get(name) ?? LIBRARY_NEEDS.get(name) ?? []) all.add(need);
  return [...all];
}

export const withNeeds = (plugins: readonly string[]): string[] =>
  withLibraries(plugins)
    .filter((name) => KNOWN.has(name))
    .sort();

const without = (plugins: readonly string[], others: readonly string[]): string[] =>
  plugins.filter((name) => !others.includes(name));

export const isOnline = ({ site, cluster, node }: Call): boolean =>
  !obstacleTo(site, node) && cluster.node(node).state === 'running';

export async function readEnabled({ files, installation: { enabledPluginsFile: path } }: Call): Promise<string[]> {
  const text = await files.read(path).catch(({ code }) => {
    if (code === 'ENOENT') return '';
    throw error(`{:cannot_read_enabled_plugins_file, ~c"${path}", :${code.toLowerCase()}}`);
  });
  const plugins = parsePluginsFile(text);
  if (!plugins) throw error(`{:cannot_read_enabled_plugins_file, ~c"${path}", {1, :erl_parse, [~c"syntax error"]}}`);
  return plugins;
}

/** Gives the last lines of the report. */
async function configure(call: Call, enabled: string[]): Promise<string> {
  const {
    site,
    list,
    node,
    files,
    flags,
    installation: { enabledPluginsFile: path },
  } = call;
  const unknown = enabled.filter((name) => !KNOWN.has(name));
  if (unknown.length > 0)
    throw error(`{:plugins_not_found, [${unknown.map((name) => `:${name}`).join(', ')}]}`, EXIT.software);
  const unmodelled = enabled.find((name) => !pluginsNeededBy(name));
  if (unmodelled) throw notModelled(`the plugin ${unmodelled}`);
  await files.write(path, pluginsFile(enabled.toSorted())).catch(() => {
    throw error(
      `Could not update enabled plugins file at ${path}: the file does not exist or permission was denied (EACCES)`,
      EXIT.data,
    );
  });
  const all = withNeeds(enabled);
  call.write(
    `${all.length > 0 ? listed('configured', all) : 'All plugins have been disabled.\n'}Applying plugin configuration to ${node}...\n`,
  );
  if (flags.offline || !isOnline(call))
    return `${all.length > 0 ? `set ${all.length} plugins` : 'nothing to do'}.\nOffline change; changes will take effect at broker restart.`;
  const before = list.plugins(node);
  const counts = Object.entries({ started: without(all, before).length, stopped: without(before, all).length });
  const changes = counts.flatMap(([verb, count]) => (count > 0 ? `${verb} ${count} plugins` : []));
  if (changes.length > 0) site.apply({ type: 'set-plugins', plugins: enabled, node });
  return `${changes.join(' and ') || 'nothing to do'}.`;
}

const listed = (how: string, plugins: string[]): string =>
  `The following plugins have been ${how}:\n${plugins.map((name) => `  ${name}\n`).join('')}`;

function changing(verb: 'Enabling' | 'Disabling', run: Command['run'], { mayBeEmpty = false } = {}): Command {
  return {
    needs: 'nothing',
    takes: 'plugin*',
    check(call) {
      const { args, flags } = call;
      if (args.length === 0 && !flags.all && !mayBeEmpty) throw tooFew();
      if (args.length > 0 && flags.all) throw badArgument('Cannot set both --all and a list of plugins');
      if (flags.online && flags.offline) throw badArgument('Cannot set both online and offline');
      if (flags.online && !isOnline(call)) throw unfit('this command requires the target node to be running.');
    },
    banner: ({ node, args, flags }) =>
      flags.all ? `${verb} ALL plugins on node ${node}` : [`${verb} plugins on node ${node}:`, ...args].join('\n'),
    run,
  };
}

const chosen = ({ args, flags }: Call): string[] => (flags.all ? [...KNOWN.keys()] : args);

const report = (how: string, changed: string[], outcome: string): string =>
  changed.length > 0 ? `${listed(how, changed)}\n${outcome}` : 'Plugin configuration unchanged.';

const subject = (noun: string, plugins: string[]): string =>
  plugins.length > 1 ? `${noun}s ${plugins.join(', ')} are` : `${noun} ${plugins} is`;

export const PLUGINS: Commands = {
  enable: changing('Enabling', async (call) => {
    const before = await readEnabled(call);
    const after = [...before, ...new Set(without(chosen(call), withNeeds(before)))];
    return report('enabled', without(withNeeds(after), withNeeds(before)), await configure(call, after));
  }),

  disable: changing('Disabling', async (call) => {
    const before = await readEnabled(call);
    const after = before.filter((name) => !withLibraries([name]).some((need) => chosen(call).includes(need)));
    return report('disabled', without(withNeeds(before), withNeeds(after)).reverse(), await configure(call, after));
  }),

  set: changing('Enabling', (call) => configure(call, [...new Set(call.args)]), { mayBeEmpty: true }),

  is_enabled: {
    needs: 'runtime',
    takes: 'plugin plugin*',
    banner: ({ node, args }) => `Asking node ${node} if ${subject('plugin', args)} enabled...`,
    run({ list, node, args }) {
      const running = withLibraries(list.plugins(node)).sort();
      const missing = without(args, running);
      const message =
        missing.length > 0
          ? `${subject('Plugin', missing)} not enabled on node ${node}. Enabled plugins and dependencies: ${running.join(', ')}`
          : `${subject('Plugin', args)} enabled on node ${node}`;
      if (missing.length > 0) throw error(message, EXIT.unavailable, { message, result: 'error' });
      return { text: message, json: { message, result: 'ok' } };
    },
  },
};
