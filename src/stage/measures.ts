// Sizes on the stage, in its own units. Text is estimated, not measured, so that the build and the page agree.
import type { GraphEdge, GraphNode } from './graph.ts';

export type Direction = 'across' | 'down';

export interface Size {
  width: number;
  height: number;
}

export const CHIP = 22;
export const CHIP_PITCH = CHIP + 4;
export const PILL_HEIGHT = 20;
export const PILL_PITCH = 24;
/** It has room for a short word. */
export const KEYLESS_PILL = 36;
/** More bindings than this between two things are summed up in the last row. */
export const MOST_PILLS = 4;
/** From an exchange's edge to the middle of the last message that it dropped. */
export const DROP_DISTANCE = 26;
export const LONGEST_LABEL = 18;

const NAME_LETTER = 7.6;
const NOTE_LETTER = 5.9;
const CODE_LETTER = 6.7;
const CHIP_LETTER = 6.2;

export const inBroker = ({ kind }: GraphNode): boolean => kind === 'exchange' || kind === 'queue';

export function shorten(text: string, longest: number = LONGEST_LABEL): string {
  const letters = [...text];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join('')}…` : text;
}

/** An empty key needs something to click on. */
export const keyLabel = (key: string): string => shorten(key || '""', 26);

/** Chinese characters and emoji take about two columns. */
const columns = (text: string): number => [...text].reduce((sum, letter) => sum + (letter > '\u2e7f' ? 2 : 1), 0);

export const nameWidth = (name: string): number => columns(shorten(name)) * NAME_LETTER;
export const noteWidth = (text: string): number => columns(text) * NOTE_LETTER;
export const chipWidth = (text: string): number => Math.max(CHIP, columns(text) * CHIP_LETTER + 12);
export const pillWidth = (key: string): number => columns(keyLabel(key)) * CODE_LETTER + 16;

/** Four queues of this width fit across a phone. */
export const SLIM_QUEUE = 88;

/** On a phone, queues share one row. Two leave room for edges that run back past them. */
function queueWidthAmong(peers: number, abreast: number): number {
  if (abreast > 3) return SLIM_QUEUE;
  return peers > 2 ? 104 : peers === 2 ? 128 : 152;
}

/** The shape itself, which edges attach to. */
export function shapeOf({ kind, name, keys, peers, abreast, places, shape }: GraphNode, direction: Direction): Size {
  if (shape) return shape;
  switch (kind) {
    case 'actor':
      return {
        width: Math.max(96, nameWidth(`${name} #2`) + 16, ...keys.map((key) => pillWidth(key) + 12)),
        height: 52,
      };
    case 'exchange':
      return { width: Math.max(80, (name ? nameWidth(name) : 56) + 32), height: 56 };
    case 'queue': {
      // With two more places, for what is unacked.
      const tape = (places + 2) * CHIP_PITCH + 16;
      if (direction === 'down')
        return { width: Math.max(queueWidthAmong(peers, abreast), nameWidth(name) + 14, tape), height: 96 };
      return { width: Math.max(152, nameWidth(name) + 60, tape), height: 40 };
    }
    case 'service':
      return { width: Math.max(78, nameWidth(name) + 16), height: 58 };
  }
}

/** The shape and what is written around it. */
export function roomFor(node: GraphNode, direction: Direction): Size {
  const { width, height } = shapeOf(node, direction);
  if (node.kind === 'actor') return { width, height: height + (direction === 'across' ? CHIP : 0) };
  const trayBeside = node.kind === 'exchange' && !node.inner && !node.trayless.down;
  if (direction === 'down') return { width: trayBeside ? width + 176 : width, height };
  if (node.kind === 'exchange')
    return { width, height: height + (node.trayless.across ? CHIP : 2 * (DROP_DISTANCE + 40)) };
  // Services stand well apart, so that a call has some way to travel.
  return { width, height: height + (node.kind === 'queue' ? 44 : 90) };
}

export function roomForKeys({ keys, rows }: GraphEdge): Size {
  if (rows === 0) return { width: 0, height: 0 };
  const widths = keys.slice(0, 50).map((key) => (key ? pillWidth(key) : KEYLESS_PILL));
  return { width: Math.max(...widths), height: Math.min(rows, MOST_PILLS) * PILL_PITCH };
}
