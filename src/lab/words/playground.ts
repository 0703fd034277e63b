import { counted } from './numbers.ts';
import { code, type Sentence, say } from './sentence.ts';

export const playground = {
  openLab: 'Open in the playground',
  description: 'Build a RabbitMQ topology of your own, run it, break it and share it.',
  exampleName: 'A small shop',
  name: 'Name of this sketch',
  sketches: 'Sketches',
  undo: 'Undo',
  redo: 'Redo',
  share: 'Share',
  dismiss: 'Dismiss',
  sideTabs: { build: 'Build', code: 'Code', import: 'Import', review: 'Review', route: 'Route', export: 'Export' },
  views: { stage: 'Stage', map: 'Map' },
  kinds: { producer: 'Producer', exchange: 'Exchange', queue: 'Queue', consumer: 'Consumer', policy: 'Policy' },
  add: (kind: string): string => `Add ${kind.toLowerCase()}`,
  vhost: 'Vhost',
  invitation: 'Select a thing to edit, connect or break it. With a mouse, drag from one to another to connect.',
  blank: 'Nothing here yet. Add a producer, a queue and a consumer, and messages will flow.',
  handle: 'The selected thing',
  edit: 'Edit',
  connect: 'Connect',
  strike: 'Break',
  remove: 'Delete',
  mark: {
    actor: (name: string): string => `${name}: select it`,
    exchange: (name: string): string => `Exchange ${name || '(default)'}: select it`,
    queue: (name: string): string => `Queue ${name}: select it`,
  },
  connectHints: {
    publisher: 'Choose the exchange or the queue to publish to.',
    consumer: 'Choose the queue to consume from.',
    program: 'A program goes where its code says.',
    exchanges: 'Choose the queue or the exchange to bind.',
    queues: 'Choose a consumer, or an exchange for its dead letters.',
  },
  nothingToConnect: 'Nothing on the stage can be connected to this yet.',
  notInSketch: 'The sketch does not declare this. It is built in, or a program or a command made it, or it is missing.',
  charts: {
    depth: { title: 'Messages held', lines: { ready: 'Ready', unacked: 'Unacked' } },
    flow: { title: 'Rates', lines: { in: 'In', out: 'Delivered', discarded: 'Discarded' } },
  },
  allQueues: 'all queues',
  gate: 'This link came with code, which has not been run. Read it under Code first.',
  runShared: 'Run this code',
  report: (title: Sentence, detail: Sentence): Sentence => say`${title}: ${detail}`,
  refused: (count: number, reason: string): Sentence =>
    say`The broker refused ${counted(count, 'declaration')}, and the run goes on without: ${code(reason)}`,
  partDrawn:
    'This is too large to draw whole. The stage shows what messages touch, and what is round the thing that you chose.',
  noLending: (lab: string): string =>
    `This sketch needs the lab ${lab}, which could not be fetched. Your work is kept.`,
  notFetched: (error: string): string => `Part of this page could not be loaded. Your work is kept. ${error}`,
  forked: (name: string): string => `Another tab has changed this sketch. Both are kept: this one is now “${name}”.`,
  unreadable: 'That sketch is in a format that this version cannot read. It is left untouched.',
  storageFull:
    'This browser’s storage is full, so your changes are not saved. Delete a sketch, or keep this one as a link with Share.',
  storageOff:
    'This browser is not letting the page save. Your sketches last until you leave; Share keeps one as a link.',
};
