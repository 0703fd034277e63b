import type { Slot } from './queue-contents.ts';

const SHORT_ROW = 12;
/** The numbers that a slot takes. */
const WIDTH = 3;
const BLOCK = 128 * WIDTH;

function slotsOf(block: number[]): Slot[] {
  const slots: Slot[] = [];
  for (let at = 0; at < block.length; at += WIDTH)
    slots.push({ message: block[at + 1] as number, entry: block[at] as number, redelivered: block[at + 2] === 1 });
  return slots;
}

/** Slots in order. They are kept as numbers, in blocks, so that a row of a million changes as cheaply as a short one. */
export class Row {
  length = 0;
  private readonly blocks: number[][] = [[]];

  get all(): Slot[] {
    return this.blocks.flatMap(slotsOf);
  }

  /** The entry at the head. */
  get head(): number | undefined {
    return this.blocks[0]?.[0];
  }

  get first(): Slot[] {
    return this.length <= SHORT_ROW ? this.all : slotsOf((this.blocks[0] as number[]).slice(0, WIDTH));
  }

  *messages(): Generator<number> {
    for (const block of this.blocks) for (let at = 1; at < block.length; at += WIDTH) yield block[at] as number;
  }

  insert({ entry, message }: Omit<Slot, 'redelivered'>, redelivered: boolean, ahead = this.length): void {
    const { blocks } = this;
    if (ahead >= this.length++) {
      if ((blocks.at(-1) as number[]).push(entry, message, Number(redelivered)) >= BLOCK) blocks.push([]);
      return;
    }
    let at = ahead * WIDTH;
    let nth = 0;
    for (; at > (blocks[nth] as number[]).length; nth++) at -= (blocks[nth] as number[]).length;
    const block = blocks[nth] as number[];
    block.splice(at, 0, entry, message, Number(redelivered));
    if (block.length >= 2 * BLOCK) blocks.splice(nth + 1, 0, block.splice(BLOCK));
  }

  remove(entry: number): boolean {
    const { blocks } = this;
    return blocks.some((block, nth) => {
      let at = 0;
      while (at < block.length && block[at] !== entry) at += WIDTH;
      if (at === block.length) return false;
      block.splice(at, WIDTH);
      if (block.length === 0 && blocks.length > 1) blocks.splice(nth, 1);
      this.length--;
      return true;
    });
  }
}
