import type { Installation } from '../../site.ts';
import { majorOf } from '../../versions.ts';
import type { Call, Commands } from '../command.ts';
import { float } from '../terms.ts';
import { alarmLines, alarmsAsJson, alarmsOf } from './alarms.ts';
import { listenerLine, listenersOn } from './listeners.ts';
import { breakdownOf, checkUnit, inUnit } from './memory.ts';
import { withLibraries } from './plugins.ts';

export const CORES = 2;

/** The Erlang processes of an idle node, and of each thing that it holds. */
const PROCESSES = { idle: 400, connection: 4, channel: 4, queue: 2, limit: 1_048_576 };
const FILE_LIMIT = 65_439;
const CRYPTO = 'OpenSSL 3.0.15 3 Sep 2024';

export const erlangDetails = ({ erlangVersion, ertsVersion }: Installation): string =>
  `Erlang/OTP ${majorOf(erlangVersion)} [erts-${ertsVersion}] [source] [64-bit] [smp:${CORES}:${CORES}] [ds:${CORES}:${CORES}:10] [async-threads:1] [jit:ns]`;

export const sections = (all: Record<string, readonly string[]>): string =>
  Object.entries(all)
    .map(([title, lines]) => [`${title}\n`, ...lines].join('\n'))
    .join('\n\n');

export const orNone = (lines: string[]): string[] => (lines.length > 0 ? lines : ['(none)']);

const bullets = (items: readonly string[]): string[] => items.map((item) => ` * ${item}`);

function statusOf(call: Call) {
  const { site, list, cluster, node, installation } = call;
  const { startedAt, netTicktime, limits, memory, disk } = cluster.node(node);
  const [connections, channels] = [list.connections(), list.channels()].map(
    (rows) => rows.filter((row) => row.node === node).length,
  ) as [number, number];
  const queues = list.queues();
  const local = queues.filter(({ members }) => members.includes(node)).length;
  const parts = Object.fromEntries(breakdownOf(call).map(([name, { bytes }]) => [name, bytes]));
  const allocated = memory.used - (parts.reserved_unallocated ?? 0);
  const used =
    PROCESSES.idle + connections * PROCESSES.connection + channels * PROCESSES.channel + local * PROCESSES.queue;
  const separator = installation.dataDirectory.includes('\\') ? '\\' : '/';
  return {
    os: installation.os,
    pid: installation.osPid,
    uptime: Math.floor((site.now() - startedAt) / 1000),
    is_under_maintenance: false,
    product_name: '',
    product_version: '',
    rabbitmq_version: installation.rabbitmqVersion,
    erlang_version: erlangDetails(installation),
    crypto_lib_version: CRYPTO,
    processes: { used, limit: PROCESSES.limit },
    run_queue: 1,
    net_ticktime: netTicktime / 1000,
    enabled_plugin_file: installation.enabledPluginsFile,
    active_plugins: withLibraries(list.plugins(node)),
    data_directory: installation.dataDirectory,
    raft_data_directory: [installation.dataDirectory, 'quorum', node].join(separator),
    config_files: installation.configFiles,
    log_files: [installation.logFile, '<stdout>'],
    alarms: alarmsAsJson(alarmsOf(call)),
    tags: [],
    memory: { ...parts, total: { erlang: allocated, rss: memory.used, allocated }, strategy: 'rss' },
    vm_memory_calculation_strategy: 'rss',
    vm_memory_high_watermark_setting: limits.memoryWatermark,
    vm_memory_high_watermark_limit: memory.limit,
    // RabbitMQ 4.2 no longer counts those in use.
    file_descriptors: { total_used: 0, total_limit: FILE_LIMIT, sockets_limit: 0, sockets_used: 0 },
    disk_free_limit: disk.limit,
    disk_free: disk.free,
    totals: { virtual_host_count: list.vhosts().length, connection_count: connections, queue_count: queues.length },
    listeners: listenersOn(call, node),
  };
}

function textOf(call: Call, status: ReturnType<typeof statusOf>): string {
  const { vm_memory_high_watermark_setting: watermark, processes, totals } = status;
  const size = (bytes: number): string => inUnit(call, bytes);
  const setting =
    'relative' in watermark ? `${float(watermark.relative)} of available memory` : size(watermark.absolute);
  return sections({
    Runtime: [
      `OS PID: ${status.pid}`,
      `OS: ${status.os}`,
      `Uptime (seconds): ${status.uptime}`,
      `Is under maintenance?: ${status.is_under_maintenance}`,
      `RabbitMQ version: ${status.rabbitmq_version}`,
      'RabbitMQ release series support status: see https://www.rabbitmq.com/release-information',
      `Node name: ${call.node}`,
      `Erlang configuration: ${status.erlang_version}`,
      `Crypto library: ${status.crypto_lib_version}`,
      `Erlang processes: ${processes.used} used, ${processes.limit} limit`,
      `Scheduler run queue: ${status.run_queue}`,
      `Cluster heartbeat timeout (net_ticktime): ${status.net_ticktime}`,
    ],
    Plugins: [
      `Enabled plugin file: ${status.enabled_plugin_file}`,
      'Enabled plugins:\n',
      ...bullets(status.active_plugins),
    ],
    'Data directory': [
      `Node data directory: ${status.data_directory}`,
      `Raft data directory: ${status.raft_data_directory}`,
    ],
    'Config files': bullets(status.config_files),
    'Log file(s)': bullets(status.log_files),
    Alarms: orNone(alarmLines(alarmsOf(call))),
    Tags: orNone(status.tags),
    Memory: [
      `Total memory used: ${size(status.memory.total.rss)}`,
      `Calculation strategy: ${status.vm_memory_calculation_strategy}`,
      `Memory high watermark setting: ${setting}, computed to: ${size(status.vm_memory_high_watermark_limit)}\n`,
      ...breakdownOf(call).map(([name, { bytes, percentage }]) => `${name}: ${size(bytes)} (${float(percentage)} %)`),
    ],
    'File Descriptors': [`Total: ${status.file_descriptors.total_used}, limit: ${status.file_descriptors.total_limit}`],
    'Free Disk Space': [
      `Low free disk space watermark: ${size(status.disk_free_limit)}`,
      `Free disk space: ${size(status.disk_free)}`,
    ],
    Totals: [
      `Connection count: ${totals.connection_count}`,
      `Queue count: ${totals.queue_count}`,
      `Virtual host count: ${totals.virtual_host_count}`,
    ],
    Listeners: orNone(status.listeners.map((listener) => listenerLine(listener))),
  });
}

export const STATUS: Commands = {
  status: {
    check: checkUnit('bytes, mb, mib, gb, gib, tb, tib'),
    banner: ({ node }) => `Status of node ${node} ...`,
    run(call) {
      const json = statusOf(call);
      return { text: textOf(call, json), json };
    },
  },
};
