import type { Slot } from './queue-contents.ts';

const SHORT_ROW = 12;
const BLOCK = 1_024;
/** The numbers that a packed slot takes. */
const WIDTH = 3;

/** A block that waits in the middle of a long row is packed, into a fifth of the room. */
type Block = Slot[] | Uint32Array;

const sizeOf = (block: Block): number => (Array.isArray(block) ? block.length : block.length / WIDTH);

function pack(slots: Slot[]): Uint32Array {
  const packed = new Uint32Array(slots.length * WIDTH);
  let at = 0;
  for (const { message, entry, redelivered } of slots) {
    packed[at++] = message;
    packed[at++] = entry;
    packed[at++] = Number(redelivered);
  }
  return packed;
}

function slotsOf(block: Block): Slot[] {
  if (Array.isArray(block)) return block;
  const slots: Slot[] = [];
  for (let at = 0; at < block.length; at += WIDTH)
    slots.push({ message: block[at] as number, entry: block[at + 1] as number, redelivered: block[at + 2] === 1 });
  return slots;
}

/** Slots in order. They are kept in blocks, so that a row of a million changes as cheaply as a short one. */
export class Row {
  length = 0;
  private readonly blocks: Block[] = [[]];

  get all(): Slot[] {
    return this.blocks.length === 1 ? this.open(0) : this.blocks.flatMap(slotsOf);
  }

  get head(): Slot | undefined {
    return this.open(0)[0];
  }

  get first(): Slot[] {
    return this.length <= SHORT_ROW ? [...this.all] : [this.head as Slot];
  }

  *messages(): Generator<number> {
    for (const block of this.blocks) for (const { message } of slotsOf(block)) yield message;
  }

  insert(slot: Slot, ahead = this.length): void {
    const blocks = this.blocks;
    const last = blocks.length - 1;
    let nth = last;
    let block: Slot[];
    if (ahead >= this.length) {
      block = this.open(nth);
      block.push(slot);
    } else {
      let at = ahead;
      for (nth = 0; at > sizeOf(blocks[nth] as Block); nth++) at -= sizeOf(blocks[nth] as Block);
      block = this.open(nth);
      block.splice(at, 0, slot);
    }
    this.length++;
    if (block.length <= BLOCK) return;
    blocks.splice(nth + 1, 0, block.splice(BLOCK / 2));
    if (nth === last && nth > 0) blocks[nth] = pack(block);
  }

  remove(entry: number): boolean {
    const blocks = this.blocks;
    for (let nth = 0; nth < blocks.length; nth++) {
      const block = this.open(nth);
      const at = block.findIndex((slot) => slot.entry === entry);
      if (at < 0) continue;
      if (at === 0) block.shift();
      else block.splice(at, 1);
      if (block.length === 0 && blocks.length > 1) blocks.splice(nth, 1);
      this.length--;
      return true;
    }
    return false;
  }

  private open(nth: number): Slot[] {
    const block = this.blocks[nth] as Block;
    if (Array.isArray(block)) return block;
    const slots = slotsOf(block);
    this.blocks[nth] = slots;
    return slots;
  }
}
