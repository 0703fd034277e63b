import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { pageFile, pageFolders } from '../../src/cli/lessons.ts';
import { WORDS } from '../../src/cli/twin.ts';
import { compare, differences } from '../../src/components/translation/differences.ts';
import { nodesOf } from '../../src/components/translation/nodes.ts';
import { missingTwins, wordFiles } from '../../src/components/translation/twins.ts';
import { folderWith } from '../support/folders.ts';
import { isChosen } from '../support/lessons.ts';

const TYPOS = {
  'no space beside Latin text': /\p{sc=Han}[A-Za-z\d{]|[A-Za-z\d}]\p{sc=Han}/u,
  'a space or line break between Chinese': /[\p{sc=Han}，。：；]\s\p{sc=Han}/u,
  'half-width punctuation': /\p{sc=Han}[,;:?!(]|[,;?!)]\p{sc=Han}/u,
  'bold that did not close': /\*\*/,
  'a sentence left in English': /^(?!.*\p{sc=Han})(?:[A-Za-z’']+,? ){5}/su,
};

const strings = (value) => (typeof value === 'object' ? Object.values(value).flatMap(strings) : [String(value)]);

/** A page's prose, without its code or the English titles of official pages. */
function proseOf(file) {
  const nodes = nodesOf(file);
  const titles = nodes.flatMap((node) => (node.type === 'link' && node.url.startsWith('http') ? node.children : []));
  return nodes
    .flatMap((node) => {
      if (node.type === 'yaml') return strings(parse(node.value));
      if (node.name === 'Predict') return node.attributes.map(({ value }) => value.value ?? value);
      return node.type === 'text' && !titles.includes(node) ? [node.value] : [];
    })
    .map((text) => text.replace(/`[^`]*`/g, 'code').replace(/“[^\p{sc=Han}]*?”/gu, '“”'));
}

const chosen = pageFolders().filter(isChosen);

describe.each(chosen)('%s in Chinese', (id) => {
  test('has all that the English has', () => expect(differences(id, 'zh-cn')).toEqual([]));

  test('is spaced and punctuated as the guide says', () => {
    const typos = proseOf(pageFile(id, 'zh-cn')).flatMap((text) =>
      Object.entries(TYPOS).flatMap(([typo, pattern]) => {
        const at = text.search(pattern);
        return at < 0 ? [] : [`${typo}: ${text.slice(Math.max(0, at - 15), at + 25)}`];
      }),
    );
    expect(typos).toEqual([]);
  });
});

describe.skipIf(process.env.LESSON)('the checks', () => {
  const english = pageFile('reliability/crash-mid-ack', 'en');

  test.each([
    ['a goal', '      find: Open', '      look: Open', 'lacks labs.charge.goals.find'],
    ['a hint', /^ {6}- After the crash.*\n/m, '', 'lacks labs.charge.hints.2'],
    ['a placeholder', 'asks for {cents}', 'asks for {cent}', 'lacks labs.charge.verdicts.wrong-amount.why {cents}'],
    ['a lab', '<Lab name="charge" />', '', 'lacks <Lab name=charge>'],
    ['a prediction’s answer', 'answer={2}', 'answer={1}', 'lacks <Predict question choices=2 answer=2>'],
    ['a prediction’s choices', "['Yes', 'No']", "['Yes', 'No', 'Maybe']", 'choices=3'],
    ['a heading', '## In production', '', 'lacks a heading of level 2'],
    ['a link', '#automatic-requeueing', '', 'lacks a link to https://www.rabbitmq.com/docs/confirms#'],
    ['a name in code', '`messageId`', '`messageID`', 'lacks `messageId`'],
  ])('notice a change of %s', (_, from, to, fault) => {
    using copy = folderWith({ 'zh-cn.mdx': readFileSync(english, 'utf8').replace(from, to) });
    expect(compare(english, join(copy.path, 'zh-cn.mdx')).join('\n')).toContain(fault);
  });

  test('notice a page or a file of words with no translation', () => {
    expect(differences('routing/topic', 'fr')).toEqual(['content/routing/topic/fr.mdx is missing']);
    expect(missingTwins('fr')).toContain('src/lab/words/fr/controls.ts is missing');
  });

  test.each(wordFiles())('words/%s has a Chinese twin with the same exports', async (file) => {
    const [en, zh] = await Promise.all([import(join(WORDS, file)), import(join(WORDS, 'zh-cn', file))]);
    expect(Object.keys(zh).sort()).toEqual(Object.keys(en).sort());
  });
});
