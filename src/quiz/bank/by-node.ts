/** In their order. Those with no node are under null. */
export function byNode<T extends { node: string | null }>(things: readonly T[]): Map<string | null, T[]> {
  const groups = new Map<string | null, T[]>();
  for (const thing of things) {
    const group = groups.get(thing.node);
    if (group) group.push(thing);
    else groups.set(thing.node, [thing]);
  }
  return groups;
}
