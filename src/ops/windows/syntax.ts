// As much of cmd's syntax as people type by hand: quotes, `^`, pipes, `&`, `&&`, `||` and redirection to a file.

export interface Step {
  /** What joins it to the step before. */
  after: '&' | '&&' | '||' | '|';
  name: string;
  /** All that follows the name, as `set` and `echo` want it. */
  rest: string;
  args: string[];
  redirect?: { path: string; append: boolean };
}

const PIECE = /"[^"]*"?|\^.|2>&1|2>\s*nul|>>?\s*(?:"[^"]*"|[^\s&|<>])+|&&|\|\||[&|]|./gis;

export const WORD = /(?:"[^"]*"?|[^\s"])+/g;

const wordsOf = (text: string): string[] => (text.match(WORD) ?? []).map((word) => word.replaceAll('"', ''));

export function stepsOf(line: string): Step[] {
  const drafts: { after: Step['after']; text: string; redirect?: Step['redirect'] }[] = [{ after: '&', text: '' }];
  for (const [piece] of line.matchAll(PIECE)) {
    const draft = drafts.at(-1) as (typeof drafts)[number];
    if (/^[&|]/.test(piece)) drafts.push({ after: piece as Step['after'], text: '' });
    else if (/^>./.test(piece)) draft.redirect = { path: piece.replace(/^>+\s*/, ''), append: piece.startsWith('>>') };
    else if (!piece.startsWith('2>')) draft.text += piece.replace(/^\^/, '');
  }
  return drafts.flatMap(({ after, text, redirect }) => {
    const [, name, rest = ''] = /^[\s@]*(cd(?=[.\\])|(?:"[^"]*"?|[^\s"])+) ?(.*)$/is.exec(text) ?? [];
    return name
      ? [{ after, name: name.replaceAll('"', ''), rest, args: wordsOf(rest), ...(redirect && { redirect }) }]
      : [];
  });
}
