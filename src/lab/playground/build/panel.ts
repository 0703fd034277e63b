import { playground as words } from '../../words/playground.ts';
import type { Mount } from '../playground.ts';
import { showOutline } from './outline.ts';

/** The form of the selected thing or, with none, the list of them all. */
export const mount: Mount = (root, playground) => {
  let stands = (): boolean => false;
  let forms: typeof import('./form.ts') | undefined;

  const refresh = async (): Promise<void> => {
    if (playground.selected) forms ??= await import('./form.ts');
    if (stands()) return;
    const { selected } = playground;
    const hadFocus = root.contains(document.activeElement);
    // A field that goes while it is being typed in must not write to whatever is selected next.
    for (const control of root.querySelectorAll<HTMLElement>('[name]')) control.onchange = null;
    stands = selected && forms ? forms.showForm(root, playground, selected) : showOutline(root, playground);
    stands();
    root.scrollTop = 0;
    if (hadFocus) focusTop();
  };
  const focusTop = (): void => root.querySelector<HTMLElement>('[tabindex="-1"]')?.focus();

  root.addEventListener('summoned', () => void refresh().then(focusTop));
  return () => void refresh().catch((error) => playground.say(words.notFetched(String(error)), 'bad'));
};
