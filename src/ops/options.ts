/** The options of a command line, once its program's own rules have read it. One that takes no value has ''. */
export interface Options<Name extends string = string> {
  /** In the order typed. */
  given: [Name, string][];
  has(name: Name): boolean;
  all(name: Name): string[];
  /** The last value. */
  get(name: Name): string | undefined;
}

export function optionsOf<Name extends string>(given: [Name, string][]): Options<Name> {
  const all = (name: Name): string[] => given.filter(([key]) => key === name).map(([, value]) => value);
  return { given, all, has: (name) => all(name).length > 0, get: (name) => all(name).at(-1) };
}
