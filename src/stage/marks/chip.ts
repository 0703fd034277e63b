import { type Frame, join, type Layer, offer } from '../frame.ts';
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
  text?: string;
  /** Written above it. */
  caption?: string | undefined;
}

/** A chip has room for four digits. */
const textOf = ({ text, message }: Chip): string => text ?? String(message).replace(/^\d{2,}(?=\d{3}$)/, '…');
const widthOf = ({ text }: Chip): number => chipWidth(text ?? '');
const heightOf = ({ text }: Chip): number => (text ? 17 : CHIP);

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
      entered
        .append('rect')
        .attr('x', (chip) => -widthOf(chip) / 2)
        .attr('y', (chip) => -heightOf(chip) / 2)
        .attr('width', widthOf)
        .attr('height', heightOf)
        .attr('rx', (chip) => (chip.style.includes('moving') ? heightOf(chip) / 2 : 6));
      entered.append('text');
      entered
        .filter(({ caption }) => caption !== undefined)
        .append('text')
        .attr('class', 'note caption')
        .attr('y', -21)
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
