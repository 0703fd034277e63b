// A list in which nothing changed stays the same list, and so is not saved or packed again.

export function mapped<Item>(items: readonly Item[], change: (item: Item) => Item): readonly Item[] {
  const changed = items.map(change);
  return changed.some((item, nth) => item !== items[nth]) ? changed : items;
}

export function without<Item>(items: readonly Item[], goes: (item: Item) => boolean): readonly Item[] {
  return items.some(goes) ? items.filter((item) => !goes(item)) : items;
}

/** Without the fields that are undefined, which JSON has no word for. */
export const defined = <Fields extends object>(
  fields: Fields,
): { [Name in keyof Fields]: Exclude<Fields[Name], undefined> } =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as never;
