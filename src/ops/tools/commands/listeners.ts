import { hostOf } from '../../../sim/scenario.ts';
import { listenersOf, protocolNamed } from '../../installation.ts';
import type { Listener } from '../../site.ts';
import { type Call, type Commands, requirePositive } from '../command.ts';
import { EXIT, error, Failure } from '../failures.ts';
import { shownName } from '../reach.ts';

const PURPOSES: Record<Listener['protocol'], string> = {
  amqp: 'AMQP 0-9-1 and AMQP 1.0',
  clustering: 'inter-node and CLI tool communication',
  http: 'HTTP API',
  'http/prometheus': 'Prometheus exporter API over HTTP',
};

type Described = Listener & { node: string; purpose: string };

export const listenersOn = ({ site }: Call, node: string): Described[] =>
  listenersOf(site, node).map((listener) => ({ node, ...listener, purpose: PURPOSES[listener.protocol] }));

export const listenerLine = ({ interface: address, port, protocol, purpose }: Described, lead = 'Interface'): string =>
  `${lead}: ${address}, port: ${port}, protocol: ${protocol}, purpose: ${purpose}`;

const portsOf = (listeners: Described[]): string =>
  listeners
    .map(({ port }) => port)
    .sort((a, b) => a - b)
    .join(', ');

export const LISTENERS: Commands = {
  listeners: {
    banner: ({ node }) => `Asking node ${node} to report its protocol listeners ...`,
    run(call) {
      const listeners = listenersOn(call, call.node);
      return {
        text: listeners.map((each) => listenerLine(each)).join('\n'),
        json: { listeners, node: call.node, result: 'ok' },
      };
    },
  },

  check_port_listener: {
    takes: 'word',
    check: requirePositive,
    banner: ({ node, args: [port] }) => `Asking node ${node} if there's an active listener on port ${port} ...`,
    run(call) {
      const {
        node,
        args: [port],
      } = call;
      const listeners = listenersOn(call, node);
      const ports = listeners.map((listener) => listener.port);
      if (ports.includes(Number(port)))
        return { text: `A listener for port ${port} is running on node ${node}.`, json: { node, port, result: 'ok' } };
      throw new Failure(
        `No listener for port ${port} is active on node ${node}. Found listeners that use the following ports: ${portsOf(listeners)}`,
        EXIT.unavailable,
        { listeners, missing: port, ports, result: 'error' },
      );
    },
  },

  check_protocol_listener: {
    takes: Object.keys(PURPOSES).join('|'),
    banner: ({ node, args: [name] }) => `Asking node ${node} if there's an active listener for protocol ${name} ...`,
    run(call) {
      const { node } = call;
      const protocol = protocolNamed(call.args[0]);
      const listeners = listenersOn(call, node);
      const protocols: string[] = listeners.map((listener) => listener.protocol);
      if (protocols.includes(protocol))
        return {
          text: `A listener for protocol ${protocol} is running on node ${node}.`,
          json: { node, protocol, result: 'ok' },
        };
      throw error(
        `No listener for protocol ${protocol} is active on node ${node}. Found listeners for the following protocols: ${protocols.toSorted().join(', ')}`,
        EXIT.unavailable,
        { listeners, missing: protocol, protocols, result: 'error' },
      );
    },
  },

  check_port_connectivity: {
    banner: ({ node, flags: { address } }) =>
      `Testing TCP connections to all active listeners on node ${node} using ${address ? `${address} for node IP address` : 'hostname resolution'} ...`,
    run(call) {
      const {
        site,
        node,
        flags: { address },
      } = call;
      const host = String(address ?? hostOf(shownName(site, node)));
      const listeners = listenersOn(call, node);
      if (call.flags.formatter !== 'json')
        for (const { port } of listeners) call.write(`Will connect to ${host}:${port}\n`);
      const failures = listeners.filter(({ port }) => typeof site.dial?.(host, port) === 'string');
      if (failures.length > 0) {
        const lines = [
          `Connection to ports of the following listeners on node ${node} failed: `,
          ...failures.map((each) => listenerLine(each)),
        ];
        throw error(lines.join('\n'), EXIT.unavailable, { failures, node, result: 'error' });
      }
      const how = address ? `${address} for target IP address` : 'node hostname resolution';
      return {
        text: `Successfully connected to ports ${portsOf(listeners)} on node ${node} (using ${how})`,
        json: { listeners, node, result: 'ok' },
      };
    },
  },
};
