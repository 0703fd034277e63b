// What the map is asked to show. The map is loaded when first opened, so the request waits here.

import type { Envelope } from '../../../../broker/index.ts';
import type { Address } from '../../../playground/atlas.ts';
import type { Playground } from '../playground.ts';

/** A thing and its neighbours or, with `message`, the path that it takes from there. */
export interface Subject extends Address {
  message?: Envelope;
}

export const spotlight: { subject?: Subject | undefined; onMove?(): void } = {};

export function showOnMap(playground: Playground, subject: Subject): void {
  spotlight.subject = subject;
  playground.showTab('map');
  spotlight.onMove?.();
}
