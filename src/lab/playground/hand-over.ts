// Loaded by a lesson's lab when its reader asks for the playground.
import { writeLink } from '../../playground/link.ts';
import type { Visit } from '../../playground/sketch.ts';

export async function openInPlayground(page: string, visit: Visit): Promise<void> {
  location.assign(page + (await writeLink('lab', visit)));
}
