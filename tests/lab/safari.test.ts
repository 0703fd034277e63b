// No Safari runs in CI, so the sources are held to MDN's compatibility data.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import data from '@mdn/browser-compat-data' with { type: 'json' };
import ts from 'typescript';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';

/** Only an iPhone lacks the first three, which are for a mouse. The last is a hint for printing. */
const HARMLESS = /^(cursor:|resize:|:selection|break-after:)/;

const works = (feature, browser) =>
  [feature.__compat.support[browser] ?? []]
    .flat()
    .some(
      (entry) =>
        /^[≤\d]/.test(entry.version_added) &&
        Number.parseFloat(entry.version_added.replace('≤', '')) <= currentOf(browser) &&
        !(entry.version_removed || entry.flags || entry.prefix || entry.alternative_name),
    );

const currentOf = (browser) =>
  Number.parseFloat(Object.entries(data.browsers[browser].releases).find(([, { status }]) => status === 'current')[0]);

const childrenOf = (feature) => Object.entries(feature).filter(([, child]) => child.__compat);

/** Of these ways to write a feature, those that work in Chrome and can only mean something that Safari lacks. */
function lacking(spellings) {
  const inSafari = ([, feature]) => works(feature, 'safari') && works(feature, 'safari_ios');
  const fine = new Set(spellings.filter(inSafari).map(([text]) => text));
  return new Set(spellings.flatMap(([text, feature]) => (works(feature, 'chrome') && !fine.has(text) ? text : [])));
}

const SCRIPT = lacking(
  [...childrenOf(data.javascript.builtins), ...childrenOf(data.api)].flatMap(([owner, feature]) => [
    [owner, feature],
    ...childrenOf(feature).flatMap(([key, member]) => {
      const name = key.replace(/_static$/, '').replace(/(.*)_event$/, 'on$1');
      return [`.${name}`, `${owner}.${name}`, ...(owner === 'Window' ? [name] : [])].map((text) => [text, member]);
    }),
  ]),
);

const STYLE = lacking([
  ...childrenOf(data.css.properties).flatMap(([property, feature]) => [
    [`${property}:`, feature],
    ...childrenOf(feature).map(([value, each]) => [`${property}: ${value}`, each]),
  ]),
  ...childrenOf(data.css.selectors).map(([name, feature]) => [`:${name}`, feature]),
  ...childrenOf(data.css['at-rules']).map(([name, feature]) => [`@${name}`, feature]),
  ...childrenOf(data.css.types).map(([name, feature]) => [`${name}(`, feature]),
]);

/** Uses of the standard library. The compiler tells its members from ours of the same name. */
function inScripts(files) {
  const options = { lib: ['lib.esnext.full.d.ts'], types: [], allowImportingTsExtensions: true, noEmit: true };
  const program = ts.createProgram(files, { ...options, module: ts.ModuleKind.Preserve });
  const checker = program.getTypeChecker();
  // Asking the compiler is slow, so it is asked only about names that the library declares and Safari lacks somewhere.
  const library = program.getSourceFiles().filter((file) => program.isSourceFileDefaultLibrary(file));
  const declared = new Set(
    library.flatMap(({ text }) => text.match(/(?<=^( +|declare \w+ )(readonly )?)\w+(?=[?:(<])/gm) ?? []),
  );
  const suspects = new Set([...SCRIPT].map((text) => text.split('.').at(-1))).intersection(declared);
  const uses = [];
  const visit = (node) => {
    ts.forEachChild(node, visit);
    if (!ts.isIdentifier(node) || !suspects.has(node.text)) return;
    if (node.parent.name === node && !ts.isPropertyAccessExpression(node.parent)) return;
    const [declaration] = checker.getSymbolAtLocation(node)?.declarations ?? [];
    if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return;
    const owner = declaration.parent.name?.text.replace(/Constructor$/, '').replace('IteratorObject', 'Iterator');
    // MDN lists the members of a mixin under the interfaces that take it.
    const known = owner in data.api || owner in data.javascript.builtins;
    const spelling = owner ? `${known ? owner : ''}.${node.text}` : node.text;
    if (SCRIPT.has(spelling)) uses.push(`${node.getSourceFile().fileName}: ${spelling}`);
  };
  for (const file of files) visit(program.getSourceFile(file));
  return uses;
}

const inStyle = (text) =>
  [/(?<![\w-])[a-z][\w-]*:/g, /(?<![\w-])[a-z][\w-]*: [\w-]+/g, /[:@][\w-]+/g, /[\w-]+\(/g]
    .flatMap((pattern) => text.match(pattern) ?? [])
    .filter((each) => STYLE.has(each) && !HARMLESS.test(each) && !text.includes(`-webkit-${each}`));

test('no script uses what current Safari lacks, on a Mac or an iPhone', () => {
  using folder = folderWith({ 'planted.ts': 'navigator.vibrate(1); ({ vibrate() {} }).vibrate(); [].toSorted();' });
  const planted = join(folder.path, 'planted.ts');
  const files = globSync(['{src,broker}/**/*.ts', 'content/*/*/*.ts'], {
    exclude: ['src/{cli,project}/**', '**/runtime-types/**'],
  });
  expect(inScripts([...files, planted])).toEqual([`${planted}: Navigator.vibrate`]);
});

test('no style does', () => {
  expect(inStyle('a:has(b) { interpolate-size: allow-keywords; gap: 0 }')).toContain('interpolate-size:');
  const uses = globSync('src/**/*.{css,astro}').flatMap((file) => {
    const text = readFileSync(file, 'utf8');
    const styles = file.endsWith('.css') ? text : (/<style.*<\/style>/s.exec(text)?.[0] ?? '');
    return inStyle(styles).map((each) => `${file}: ${each}`);
  });
  expect(uses).toEqual([]);
});
