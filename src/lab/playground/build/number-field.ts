import { element } from '../../dom.ts';
import { building as words } from '../../words/building.ts';
import { textInput } from '../text-input.ts';
import { type Commit, field } from './fields.ts';

export interface Range {
  min: number;
  max: number;
  fractions?: boolean;
  /** With a placeholder, which says what no number means, it may be left empty. */
  placeholder?: string | undefined;
  unit?: string;
  hint?: string;
  /** The stops of a slider beside it. */
  stops?: number[];
}

export function numberField(
  label: string,
  value: number | undefined,
  range: Range,
  commit: Commit<number | undefined>,
): HTMLElement {
  const { min, max, fractions, placeholder = '', unit, hint, stops } = range;
  const input = textInput({ inputMode: 'decimal', className: 'number', value: String(value ?? ''), placeholder });
  const slider =
    stops &&
    element('input', { type: 'range', min: '0', max: String(stops.length - 1), ariaLabel: words.slider(label) });
  const slideTo = (to = 0): void => {
    const reached = stops?.findLastIndex((stop) => stop <= to) ?? 0;
    if (slider) Object.assign(slider, { value: String(Math.max(0, reached)), ariaValueText: String(to) });
  };
  slideTo(value);
  if (slider) {
    slider.oninput = () => Object.assign(input, { value: String(stops[slider.valueAsNumber]) });
    slider.onchange = () => input.dispatchEvent(new Event('change'));
  }
  const read = (): string | undefined => {
    const typed = input.value
      .normalize('NFKC')
      .trim()
      .replace(/,(?=\d{3}\b)/g, '');
    if (typed === '' && placeholder) return commit(undefined);
    const given = typed === '' ? Number.NaN : Number(typed);
    if (!(given >= min && given <= max && (fractions || Number.isInteger(given))))
      return words.outOfRange(min, max, !fractions);
    slideTo(given);
    return commit(given);
  };
  return field(label, input, read, {
    hint,
    beside: [...(unit ? [element('span', { className: 'quiet' }, unit)] : []), ...(slider ? [slider] : [])],
  });
}
