import type { Rolldown } from 'vite';

type Modules = Pick<Rolldown.ChunkingContext, 'getModuleInfo'>;

/** A module, and all that it imports at once. */
function closureOf(entry: string, modules: Modules): Set<string> {
  const found = new Set([entry]);
  for (const id of found) for (const imported of modules.getModuleInfo(id)?.importedIds ?? []) found.add(imported);
  return found;
}

/**
 * Left alone, the bundler cuts a lab's code into a dozen files, which compress far worse than three: what it shares
 * with every page, what it shares with a drill, and the rest.
 */
export function labChunks(pathOf: (module: string) => string): Rolldown.CodeSplittingGroup[] {
  const closures = new Map<string, Set<string>>();
  const uses = (entry: string, id: string, modules: Modules): boolean => {
    if (!closures.has(entry)) closures.set(entry, closureOf(pathOf(entry), modules));
    return closures.get(entry)?.has(id) === true;
  };
  const sharedWith = (entry: string, name: string): Rolldown.CodeSplittingGroup => ({
    name: (id, modules) => (uses('lab-element', id, modules) && uses(entry, id, modules) ? name : null),
  });
  return [
    { name: 'base', test: /preload-helper/, priority: 3 },
    { ...sharedWith('course-progress', 'base'), priority: 2 },
    { ...sharedWith('drill/drill-element', 'tools'), priority: 1 },
    sharedWith('lab-element', 'lab'),
  ];
}
