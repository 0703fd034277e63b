import { readFileSync } from 'node:fs';
import { type MdastNode, mdxToMdast } from 'satteri';

const flatten = (node: MdastNode): MdastNode[] => [
  node,
  ...('children' in node ? (node.children as MdastNode[]).flatMap(flatten) : []),
];

/** Every node of an MDX file, in the order of its text. */
export const nodesOf = (file: string | URL): MdastNode[] => flatten(mdxToMdast(readFileSync(file, 'utf8')));

export const textOf = (node: MdastNode): string =>
  flatten(node)
    .map((each) => (each.type === 'text' || each.type === 'inlineCode' ? each.value : ''))
    .join('');
