// All that a drill.ts and its attempts.ts may import, beside index.ts. docs/drills.md explains it.
export type { Aftermath } from '../drills/aftermath.ts';
export { type Attempts, editing, type Move, patch } from '../drills/attempts.ts';
export { backlogWatch } from '../drills/backlog-watch.ts';
export { type Change, changing, defineDrill, MONITORING, RULES_FILE, type Values } from '../drills/drill.ts';
export type { Clue } from '../drills/evidence.ts';
export { listing } from '../drills/listing.ts';
export { storefront } from '../drills/storefront.ts';
export { drillTest, noneDoubled, noneLost, noneOverdue, noneParked, noRelapse, stillOpen } from '../drills/tests.ts';
export { firewalled } from '../ops/machine/firewall.ts';

export const SECOND = 1_000;
export const MINUTE = 60_000;
export const HOUR = 3_600_000;
export const DAY = 86_400_000;
