// Queue names and commands are the learner's own text, so nothing in them may be read as Markdown or HTML.
import { debrief as words } from '../words/debrief.ts';
import type { Sentence } from '../words/sentence.ts';
import type { Block, Report } from './report.ts';

const oneLine = (text: string): string => text.replace(/\s*[\r\n]\s*/g, ' ');

const escaped = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>&|~#]/g, '\\$&');

/** More backticks than the text has in a row. */
const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least));

function codeSpan(text: string): string {
  const edge = /^`|`$/.test(text) ? ' ' : '';
  return fenceFor(text, 1) + edge + oneLine(text) + edge + fenceFor(text, 1);
}

const inline = (sentence: Sentence): string =>
  sentence
    .map((piece) => {
      if (typeof piece === 'string') return escaped(piece);
      return piece.tag === 'code' ? codeSpan(piece.text) : `**${escaped(piece.text)}**`;
    })
    .join('');

function written(block: Block): string {
  switch (block.kind) {
    case 'text':
      return inline(block.sentence);
    case 'steps':
    case 'list':
      return block.items.map((item, i) => `${block.kind === 'list' ? '-' : `${i + 1}.`} ${inline(item)}`).join('\n');
    case 'yaml':
      return `${fenceFor(block.text, 3)}yaml\n${block.text}${fenceFor(block.text, 3)}`;
    case 'links':
      return block.links.map(({ title, url }) => `- [${escaped(title)}](<${url}>)`).join('\n');
  }
}

export function markdownOf({ title, outcome, figures, sections }: Report): string {
  const paragraphs = [
    `# ${escaped(title)}`,
    escaped(outcome),
    figures.map(({ label, value }) => `- ${escaped(label)}: **${escaped(value)}**`).join('\n'),
    escaped(words.recoveredKey),
    ...sections.flatMap((section) => [`## ${escaped(section.title)}`, ...section.blocks.map(written)]),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
