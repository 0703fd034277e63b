// What a translation must share with its original: all but the prose.
import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { diffArrays } from 'diff';
import type { MdastNode } from 'satteri';
import { parse } from 'yaml';
import { pageFile } from '../../cli/lessons.ts';
import type { Language } from '../../lab/words/languages.ts';
import { PROJECT_ROOT } from '../../sandbox/bundle.ts';
import { nodesOf } from './nodes.ts';

/** Places in the front matter whose text is a name, not a sentence. */
const NAMES = /^(template|drill\.lessons\.\d+|hero\.actions\.\d+\.link)$/;
const QUOTED = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"/g;

/** The facts of a page: `shape` must match line for line, and `mentions` may come in any order. */
interface Skeleton {
  shape: string[];
  mentions: string[];
}

function frontMatter(value: unknown, path: string): Skeleton[] {
  if (typeof value === 'object' && value !== null)
    return Object.entries(value).flatMap(([key, each]) => frontMatter(each, path ? `${path}.${key}` : key));
  if (typeof value !== 'string' || NAMES.test(path)) return [{ shape: [`${path}: ${value}`], mentions: [] }];
  const blanks = [...new Set(value.match(/\{\w+\}/g))].sort();
  const mentions = (value.match(/`[^`]*`/g) ?? []).map((code) => `${code} in ${path}`);
  return [{ shape: [[path, ...blanks].join(' ')], mentions }];
}

function attribute(name: string, value: string): string {
  if (name === 'question') return name;
  if (name === 'choices') return `${name}=${value.match(QUOTED)?.length}`;
  // A topic matcher's examples are named in prose.
  if (name === 'examples') return `${name}=${value.match(/\[.*?\]/g)}`;
  return `${name}=${value}`;
}

function shapeOf(node: MdastNode): string | undefined {
  switch (node.type) {
    case 'mdxjsEsm':
    case 'code':
      return node.value;
    case 'heading':
      return `a heading of level ${node.depth}`;
    case 'list':
      return `a list of ${node.children.length}`;
    case 'table':
      return `a table of ${node.children.length} rows`;
    case 'mdxJsxFlowElement':
    case 'mdxJsxTextElement': {
      const attributes = node.attributes.map((each) =>
        attribute(
          'name' in each ? each.name : '',
          (typeof each.value === 'string' ? each.value : each.value?.value) ?? '',
        ),
      );
      return `<${[node.name, ...attributes].join(' ')}>`;
    }
    default:
      return undefined;
  }
}

function skeletonOf(file: string): Skeleton {
  const parts = nodesOf(file).flatMap((node): Skeleton[] => {
    if (node.type === 'yaml') return frontMatter(parse(node.value), '');
    if (node.type === 'link') return [{ shape: [], mentions: [`a link to ${node.url}`] }];
    if (node.type === 'inlineCode') return [{ shape: [], mentions: [`\`${node.value}\``] }];
    const shape = shapeOf(node);
    return shape === undefined ? [] : [{ shape: [shape], mentions: [] }];
  });
  return { shape: parts.flatMap(({ shape }) => shape), mentions: parts.flatMap(({ mentions }) => mentions) };
}

/** One line for each way in which a translated file departs from the English one. */
export function compare(english: string, translated: string): string[] {
  const [original, copy] = [skeletonOf(english), skeletonOf(translated)];
  const changes = diffArrays(original.shape, copy.shape).filter(({ added, removed }) => added || removed);
  return [
    ...changes.flatMap(({ added, value }) =>
      value.map((line) => `${added ? 'has, unlike the English,' : 'lacks'} ${line}`),
    ),
    ...[...new Set(original.mentions).difference(new Set(copy.mentions))].map((mention) => `lacks ${mention}`),
  ];
}

export function differences(id: string, language: Language): string[] {
  const file = pageFile(id, language);
  const faults = existsSync(file) ? compare(pageFile(id, 'en'), file) : ['is missing'];
  return faults.map((fault) => `${relative(PROJECT_ROOT, file)} ${fault}`);
}
