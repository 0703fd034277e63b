import type { NodeKind } from '../../stage/ways.ts';

const KINDS = { actor: 'Program', exchange: 'Exchange', queue: 'Queue', service: 'Service' };

export const stageText = {
  thing: (kind: NodeKind, name: string): string => `${KINDS[kind]} ${name}`,
  state: (notes: string[]): string => `: ${notes.join(', ')}.`,
  publishes: (exchange: string): string => ` It publishes to ${exchange}.`,
  calls: (service: string): string => ` It calls ${service}.`,
  routes: (to: string): string => ` It routes to ${to}.`,
  routesBy: (to: string, keys: string[]): string => ` It routes to ${to} by ${keys.join(', ')}.`,
  delivers: (actor: string): string => ` It delivers to ${actor}.`,
  deadLetters: (exchange: string): string => ` It dead-letters to ${exchange}.`,
  broker: 'The broker',
};
