const { get, getOwnPropertyDescriptor, ownKeys } = Reflect;

const isObject = (value: unknown): value is object => Object(value) === value;

export const membersOf = (target: object): unknown[] =>
  ownKeys(target).map((key) => getOwnPropertyDescriptor(target, key)?.value);

/** This is asked after every run, and reading a value is several times quicker than describing it. */
function watchMember(target: object, key: PropertyKey): () => boolean {
  const { value, get: getter } = getOwnPropertyDescriptor(target, key) as PropertyDescriptor;
  return getter
    ? () => getOwnPropertyDescriptor(target, key)?.get !== getter
    : () => !Object.is(get(target, key), value);
}

function watch(target: object): (() => boolean)[] {
  const keys = ownKeys(target);
  // The runtime sets `Error.stackTraceLimit` for each step.
  const members = keys.filter((key) => key !== 'stackTraceLimit').map((key) => watchMember(target, key));
  return [() => ownKeys(target).length !== keys.length, ...members];
}

/** Returns a function that tells whether any of these objects, or of their prototypes, has been changed since. */
export function watchForTampering(values: unknown[]): () => boolean {
  const watched = values.filter(isObject).flatMap((value) => [value, get(value, 'prototype')].filter(isObject));
  const watches = [...new Set(watched)].flatMap(watch);
  return () => {
    try {
      return watches.some((changed) => changed());
    } catch {
      // Only a getter that a program has put there can throw.
      return true;
    }
  };
}
