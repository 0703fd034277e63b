// What rabbitmq-diagnostics asks of a node's runtime.

import { nodeLog } from '../../log/log.ts';
import { lastOf } from '../../output.ts';
import { failed, passed } from '../checks.ts';
import { type Call, type Commands, type Reply, timeoutOf } from '../command.ts';
import { error } from '../failures.ts';
import { callerOf, obstacleTo, requireRuntime } from '../reach.ts';
import { erlangDetails } from './status.ts';

const stateOf = ({ cluster, node }: Call) => cluster.node(node).state;

const value = (text: string): Reply => ({ text, json: { result: 'ok', value: text } });

const answer = (result: boolean, message: string): Reply => ({ text: message, json: { message, result } });

const runningText = (call: Call): string =>
  `RabbitMQ on node ${call.node} is ${stateOf(call) === 'running' ? 'fully booted and running' : 'not running or has not fully booted yet (check with is_booting)'}`;

export const HEALTH: Commands = {
  version: {
    needs: 'nothing',
    run: ({ installation: { rabbitmqVersion: version }, node }) => ({
      text: version,
      json: { node, result: 'ok', value: { version } },
    }),
  },

  ping: {
    needs: 'nothing',
    banner: (call) =>
      `Will ping ${call.node}. This only checks if the OS process is running and registered with epmd. Timeout: ${timeoutOf(call, 60)} ms.`,
    run(call) {
      if (!obstacleTo(call.site, call.node)) return 'Ping succeeded';
      throw error(`Failed to connect and authenticate to ${call.node} in ${timeoutOf(call, 60)} ms`);
    },
  },

  check_running: {
    needs: 'runtime',
    banner: ({ node }) => `Checking if RabbitMQ is running on node ${node} ...`,
    run(call) {
      if (stateOf(call) !== 'running') throw error(runningText(call));
      return runningText(call);
    },
  },

  is_running: {
    needs: 'runtime',
    banner: ({ node }) => `Asking node ${node} for its status ...`,
    run: (call) => answer(stateOf(call) === 'running', runningText(call)),
  },

  is_booting: {
    needs: 'runtime',
    banner: ({ node }) => `Asking node ${node} for its boot status ...`,
    run(call) {
      const booting = stateOf(call) === 'waiting';
      const state = booting
        ? 'booting'
        : 'fully booted (check with is_running), stopped or has not started booting yet';
      return answer(booting, `RabbitMQ on node ${call.node} is ${state}`);
    },
  },

  check_if_metadata_store_is_initialized: {
    needs: 'runtime',
    banner: ({ node }) => `Checking if metadata store on node ${node} has finished initializing ...`,
    run(call) {
      const store = `Metadata store on node ${call.node}`;
      if (stateOf(call) === 'running') return passed(call, `${store} has completed its initialization`);
      const message = `${store} reports to not yet have finished initialization`;
      throw failed(call, `Error:\n${message}`, { message });
    },
  },

  // In the model a vhost runs whenever its node does.
  check_virtual_hosts: {
    banner: ({ node }) => `Checking if all vhosts are running on node ${node} ...`,
    run: (call) => passed(call, `Node ${call.node} reported all vhosts as running`),
  },

  erlang_version: {
    needs: 'nothing',
    banner: ({ node, flags }) =>
      flags.offline ? 'CLI Erlang/OTP version ...' : `Asking node ${node} for its Erlang/OTP version...`,
    run({ site, node, flags, installation }) {
      if (!flags.offline) requireRuntime(site, node);
      return value(flags.details ? erlangDetails(installation) : `Erlang/OTP ${installation.erlangVersion}`);
    },
  },

  server_version: {
    needs: 'runtime',
    banner: ({ node }) => `Asking node ${node} for its RabbitMQ version...`,
    run: ({ installation }) => value(installation.rabbitmqVersion),
  },

  erlang_cookie_hash: {
    needs: 'runtime',
    banner: ({ node }) => `Asking node ${node} its Erlang cookie hash...`,
    // A tool that reaches the node has its cookie.
    run: ({ site }) => value(callerOf(site).cookieHash),
  },

  log_location: {
    needs: 'runtime',
    banner: ({ node }) => `Log file location(s) on node ${node} ...`,
    run: ({ node, installation: { logFile } }) => ({
      text: logFile,
      json: { node_name: node, paths: [logFile], result: 'ok' },
    }),
  },

  log_tail: {
    needs: 'runtime',
    defaults: { number: 50 },
    banner: ({ node, flags }) => `Last ${flags.number} log lines on node ${node} ...`,
    run({ site, node, flags }) {
      const lines = lastOf(nodeLog(site, node).split('\n').slice(0, -1), Number(flags.number));
      return flags.formatter === 'json' ? lines.map((message) => ({ message })) : lines.join('\n') || undefined;
    },
  },
};
