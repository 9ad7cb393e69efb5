/** A list grown by `push` keeps room for 17 items. Over a whole vault that is megabytes for the collector to move. */
export function fitted<Item>(items: readonly Item[]): Item[] {
  return items.slice();
}
