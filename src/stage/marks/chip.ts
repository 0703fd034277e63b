import type { Point } from '../curve.ts';
import { centred, join, type Layer, offer } from '../draw.ts';
import type { Frame } from '../frame.ts';
import { CHIP, chipWidth } from '../measures.ts';
import { type Motion, move } from '../motion.ts';
import { set } from '../set.ts';

/** A numbered message, or a small word that travels on a message's behalf. */
export interface Chip extends Motion {
  id: string;
  message: number | undefined;
  /** Class names: its shape and its state. */
  style: string;
  /** In place of the number. */
  text?: string | undefined;
  /** Written above it as it travels, and otherwise below. */
  caption?: string | undefined;
}

const WORD_HEIGHT = 17;

/** A chip has room for four digits. */
const textOf = ({ text, message }: Chip): string => text ?? String(message).replace(/^\d{2,}(?=\d{3}$)/, '…');
const isMoving = ({ style }: Chip): boolean => style.includes('moving');

/** Moves a point sideways until a chip that carries `words` would not be cut off there. */
export function inView([x, y]: Point, words: string, { diagram }: Frame): Point {
  const [left, , width] = diagram.viewBox;
  const half = chipWidth(words) / 2;
  return [Math.max(left + half, Math.min(x, left + width - half)), y];
}

/** The message that each chip was last drawn for. */
const numbers = new WeakMap<Element, number>();

export function drawChips(layer: Layer, chips: Chip[], frame: Frame): void {
  const { words, selected } = frame;
  const marks = join(
    layer,
    chips,
    ({ id, caption }) => `${id} ${caption}`,
    (entered) => {
      // A finger, or a pointer chasing a moving message, needs more room than the chip has.
      entered.append('circle').attr('class', 'reach').attr('r', 16);
      set(entered.append('rect'), (chip) => {
        const size = { width: chipWidth(chip.text ?? ''), height: chip.text ? WORD_HEIGHT : CHIP };
        return { ...centred(size), rx: isMoving(chip) ? size.height / 2 : 6 };
      });
      entered.append('text');
      entered
        .filter(({ caption }) => caption !== undefined)
        .append('text')
        .attr('class', 'note caption')
        .attr('y', (chip) => (isMoving(chip) ? -21 : 19))
        .text(({ caption }) => caption as string);
    },
  );
  const renumbered = marks.filter(function ({ message }) {
    const before = numbers.get(this);
    numbers.set(this, message ?? 0);
    return before !== (message ?? 0);
  });
  offer(
    renumbered.filter(({ message }) => message !== undefined),
    words,
    ({ message }) => ({ kind: 'message', message: message as number }),
  );
  set(renumbered.select('text'), (chip) => {
    const text = textOf(chip);
    return { class: !chip.text && text.length > 2 ? 'label long' : 'label', text };
  });
  set(marks, ({ style, message }) => ({
    class: `chip ${style}${selected !== undefined && message === selected ? ' selected' : ''}`,
  }));
  move(marks, frame);
}
