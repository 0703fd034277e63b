import type { Sketch } from './sketch.ts';

export type Section = 'vhosts' | 'exchanges' | 'queues' | 'bindings' | 'policies' | 'actors';

/** One thing of a sketch. `item` is the very object that its list holds. */
export type Thing<Among extends Section = Section> = {
  [Each in Among]: { section: Each; item: Sketch[Each][number] };
}[Among];
