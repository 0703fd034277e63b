import { hostOf } from '../../sim/scenario.ts';
import { labelOfBinding } from '../../stage/ways.ts';
import type { StageWords } from '../../stage/words.ts';
import type { LabText } from '../manifest.ts';
import { counted, number } from './numbers.ts';
import { processTitle } from './process-titles.ts';

const UNITS: LabText['units'] = { charged: ['charge', 'charges'], stored: ['write', 'writes'] };

const ROLES = { leader: 'leader', follower: 'follower', pre_vote: 'pre-vote', candidate: 'candidate' };

export const nodeFaults = {
  kill: 'Kill it (kill -9)',
  stop: 'Stop it cleanly',
  start: 'Start it',
  isolate: 'Cut it off from the other nodes',
  cut: 'Cut this link',
  heal: 'Heal this link',
  healAll: 'Heal every link',
};

/** `units` are a lab's own names for what its services count. */
export const stageWords = (units: LabText['units'] = {}): StageWords => ({
  status: {
    waiting: 'not started',
    running: 'running',
    killed: '× killed',
    crashed: '× crashed',
    exited: 'exited',
    disconnected: '× offline',
    refused: '× refused',
    blocked: '× blocked',
    armed: 'dies at next ack',
    autoAck: 'auto-ack',
  },
  processTitle,
  prefetch: (count) => (count === 0 ? 'prefetch ∞' : `prefetch ${count}`),
  defaultExchange: '(default)',
  byQueueName: 'by name',
  builtIn: 'built in',
  everything: 'all',
  noSuchQueue: 'does not exist',
  noSuchExchange: 'missing',
  queueKind: ({ kind, durable, exclusive }) =>
    kind !== 'classic' ? kind : exclusive ? 'exclusive' : durable ? 'durable' : 'transient',
  several: (count, how) => `${count} × ${how}`,
  mode: { slow: 'slow', failing: '× failing', hanging: '× hanging' },
  failed: 'error',
  ready: (count) => `Ready ${number(count)}`,
  unacked: (count) => `Unacked ${number(count)}`,
  pile: (count) => `×${number(count)}`,
  served: (kind, count) => counted(count, ...(units[kind] ?? UNITS[kind] ?? ['call', 'calls'])),
  dropped: (count) => `${number(count)} dropped`,
  noMatch: 'no match',
  discarded: {
    rejected: 'rejected',
    expired: 'expired',
    maxlen: 'queue full',
    refused: 'queue full',
    delivery_limit: 'delivery limit',
    purged: 'purged',
    'queue-deleted': 'queue deleted',
    wiped: 'empty database',
    'not-persistent': 'lost in restart',
    retention: 'too old',
  },
  flight: {
    ack: 'ack',
    nack: 'nack',
    confirm: 'confirm',
    refusal: 'nack',
    get: 'get',
    empty: 'empty',
    answer: 'done',
    note: '·',
    ask: 'vote?',
    yes: 'yes',
    no: 'no',
  },
  redelivered: 'redelivered',
  lost: 'lost',
  stopped: 'stopped',
  unavailable: '× unavailable',
  alarms: ([first, second]) => (second ? '! both alarms' : first ? `! ${first} alarm` : ''),
  cluster: {
    title: (nodes) => `cluster of ${nodes}`,
    caption: 'The nodes',
    briefAsk: '?',
    status: { waiting: 'no majority', shutdown: '× stopped', crash: '× killed', forgotten: 'not a member' },
    standing: (role, term) => (role ? `${ROLES[role]} · term ${term}` : `term ${term}`),
    onlyCopy: 'the only copy',
    entries: (count) => counted(count, 'entry', 'entries'),
    behind: (entries) => `${counted(entries, 'entry', 'entries')} behind`,
    moreQueues: (count) => `+${counted(count, 'queue')}`,
    legend: { written: 'written', committed: 'committed', bookkeeping: 'bookkeeping' },
  },
  more: (count) => `+${number(count)}`,
  omitted: (count) => `${number(count)} more not drawn`,
  target(target) {
    switch (target.kind) {
      case 'message':
        return `Message ${target.message}: read its story`;
      case 'actor':
      case 'service':
        return `${target.name}: break it`;
      case 'binding':
        return `Binding ${labelOfBinding(target.binding)} to ${target.binding.destination}: edit it`;
      case 'broker':
        return 'The broker: break it';
      case 'node':
        return `Node ${hostOf(target.name)}: stop or start it`;
      case 'link':
        return `Link ${target.between.map(hostOf).join(' to ')}: cut or heal it`;
    }
  },
});
