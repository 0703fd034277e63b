import { notModelled } from '../output.ts';
import type { Site, Tool } from '../site.ts';
import type { ToolName } from './catalogue.ts';
import { complete } from './complete.ts';
import { runTool } from './run.ts';

interface InstalledTool {
  run: Tool;
  /** The words that may follow `args`. */
  complete(args: readonly string[], site: Site): string[];
}

const modelled = (name: ToolName): InstalledTool => ({
  run: (call, site) => runTool(name, call, site),
  complete: (args, site) => complete(name, args, site),
});

function unmodelled(name: string): InstalledTool {
  const { stdout, stderr, code } = notModelled(name).output;
  return { run: async () => ({ stdout, stderr, exitCode: code }), complete: () => [] };
}

export const TOOLS = {
  rabbitmqctl: modelled('rabbitmqctl'),
  'rabbitmq-diagnostics': modelled('rabbitmq-diagnostics'),
  'rabbitmq-queues': modelled('rabbitmq-queues'),
  'rabbitmq-plugins': modelled('rabbitmq-plugins'),
  'rabbitmq-streams': unmodelled('rabbitmq-streams'),
  'rabbitmq-upgrade': unmodelled('rabbitmq-upgrade'),
};
