import { standardInstallation } from '../installation.ts';
import type { Installation } from '../site.ts';
import { ertsOf } from '../versions.ts';
import { isWildcard } from './hosts.ts';
import type { Machine } from './state.ts';

/** What a node reports of itself. Only `own` runs on this machine: the cluster's others are installed as usual. */
export function installationOn({ boot, os }: Machine, node: string, own: string): Installation {
  const standard = standardInstallation(node);
  if (node !== own || !boot) return standard;
  return {
    ...standard,
    nodeName: boot.name,
    erlangVersion: boot.erlang,
    ertsVersion: ertsOf(boot.erlang),
    os: os === 'windows' ? 'Windows' : 'Linux',
    osPid: boot.pid,
    listeners: boot.listeners.map(({ protocol, ip, port }) => ({
      protocol,
      interface: isWildcard(ip) ? '[::]' : ip,
      port,
    })),
    dataDirectory: boot.dataDirectory,
    configFiles: boot.configFiles,
    logFile: boot.logFile,
    enabledPluginsFile: boot.pluginsFile,
  };
}
