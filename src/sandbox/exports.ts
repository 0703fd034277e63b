/** Each batch of a check names the same lab again, and the code that has been compiled for it is worth keeping. */
let loaded: { script: string; exports: object } | undefined;

export function exportsOf<Value>(script: string): Record<string, Value> {
  if (loaded?.script !== script) {
    const module = { exports: {} };
    new Function('module', script)(module);
    loaded = { script, exports: module.exports };
  }
  return loaded.exports as Record<string, Value>;
}
