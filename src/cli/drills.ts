// Reads content/drills/ from disk, for the site's build and for tests.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { prepareDrill } from '../drills/prepare.ts';
import type { DrillSource } from '../drills/protocol.ts';
import type { DrillText } from '../drills/text.ts';
import { bundleLab } from '../sandbox/bundle.ts';
import { CONTENT, readLesson, readStarter } from './lessons.ts';

export const DRILLS = join(CONTENT, 'drills');

export const drillNames = (): string[] => globSync('*/drill.ts', { cwd: DRILLS }).map(dirname).sort();

export function readDrillText(name: string): DrillText {
  const { drill } = readLesson(`drills/${name}`);
  if (!drill) throw new Error(`The front matter of content/drills/${name}/en.mdx has no 'drill'.`);
  return drill;
}

/** A drill that runs another's services has a start.json that names it, in place of a start/ folder. */
function starterOwner(name: string): string {
  const pointer = join(DRILLS, name, 'start.json');
  return existsSync(pointer) ? JSON.parse(readFileSync(pointer, 'utf8')).sameAs : name;
}

export async function readDrillSource(name: string): Promise<DrillSource> {
  return prepareDrill(await bundleLab(join(DRILLS, name, 'drill.ts')), readStarter(`drills/${starterOwner(name)}`));
}
