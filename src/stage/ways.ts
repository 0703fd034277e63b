// What things and edges are called on the stage, and which edge each thing that happens is on.
import type { BindingRef } from '../../broker/index.ts';
import type { Cargo, TraceEvent } from '../sim/trace.ts';

export type NodeKind = 'actor' | 'exchange' | 'queue' | 'service';

export interface Way {
  from: string;
  to: string;
}

export const nodeId = (kind: NodeKind, name: string): string => `${kind}:${name}`;
export const isActor = (id: string): boolean => id.startsWith('actor:');
export const isExchange = (id: string): boolean => id.startsWith('exchange:');
export const isQueue = (id: string): boolean => id.startsWith('queue:');
export const edgeId = ({ from, to }: Way): string => JSON.stringify([from, to]);

export const wayOfBinding = ({ source, destination, to }: BindingRef): Way => ({
  from: nodeId('exchange', source),
  to: nodeId(to, destination),
});

/** Its key or, for a headers exchange, the pairs that it asks for. */
export function labelOfBinding({ key, arguments: pairs }: BindingRef): string {
  const { 'x-match': match, ...wanted } = pairs ?? {};
  const conditions = Object.entries(wanted).map(([name, value]) => `${name}=${value}`);
  return conditions.length > 0 ? conditions.join(String(match).startsWith('any') ? ' | ' : ' & ') : key;
}

/** The edge that cargo travels on, in the direction that messages and calls do. */
export function wayOfCargo(actor: string, cargo: Cargo): Way {
  const self = nodeId('actor', actor);
  if ('exchange' in cargo) return { from: self, to: nodeId('exchange', cargo.exchange) };
  if ('queue' in cargo) return { from: nodeId('queue', cargo.queue), to: self };
  return { from: self, to: nodeId('service', cargo.service) };
}

/** The edges inside the broker that an event sends a message along. */
export function waysInBroker(event: TraceEvent): Way[] {
  if ((event.type === 'discarded' || event.type === 'refused') && event.deadLetterTo !== undefined) {
    return [{ from: nodeId('queue', event.queue), to: nodeId('exchange', event.deadLetterTo) }];
  }
  if (event.type !== 'routed') return [];
  const ways = event.matched.map(wayOfBinding);
  if (event.alternate !== undefined) {
    ways.push({ from: nodeId('exchange', event.exchange), to: nodeId('exchange', event.alternate) });
  }
  return [...new Map(ways.map((way) => [way.to, way])).values()];
}
