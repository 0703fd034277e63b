import type { Fault } from '../../live/faults.ts';
import type { Present } from '../../live/feed.ts';
import type { Deed, OwnFaults } from '../fault-menu.ts';
import { controls } from '../words/controls.ts';
import { live } from '../words/live.ts';

/** What can be done to a real client, or to the broker, as things stand now. Bindings keep a lab's menu. */
export function faultsFor(target: Parameters<OwnFaults>[0], present: Present): ReturnType<OwnFaults> {
  if (!present.running) return controls.brokerDown;
  if (target.kind === 'broker') {
    const limits = { memoryWatermark: { relative: present.memoryAlarm ? 1 : 0 } };
    return [
      [controls.restartBroker, { effect: { type: 'restart-broker' } }],
      [controls.crashBroker, { effect: { type: 'restart-broker', crash: true } }],
      [present.memoryAlarm ? live.clearAlarm : live.raiseAlarm, { effect: { type: 'set-limits', node: '', limits } }],
    ];
  }
  if (target.kind !== 'actor') return undefined;
  const actor = target.name;
  const mayAck = new Map(present.actors).get(actor);
  if (mayAck === undefined) return live.notConnected;
  const effect = { type: 'cut', actor } as const;
  const beforeAck: [string, Deed] = [live.cutBeforeAck, { effect, trigger: { actor, on: 'ack' } }];
  return [
    [controls.cut, { effect }],
    ...(mayAck ? [beforeAck] : []),
    [live.cutSilently, { effect: { ...effect, silent: true } }],
  ];
}

export function faultOf({ effect, trigger }: Deed, vhost: string, present: Present): Fault {
  if (effect.type === 'set-limits') return { type: 'memory-alarm', raised: !present.memoryAlarm };
  if (effect.type === 'cut') return { ...effect, beforeAck: trigger !== undefined };
  return { ...effect, vhost } as Fault;
}
