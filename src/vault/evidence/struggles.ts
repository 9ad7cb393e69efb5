import type { Node } from '../../core/model/node.ts';
import type { Queue } from '../../core/schedule/queue.ts';
import { mayStruggle, type Struggle, struggleOf } from '../../core/schedule/struggle.ts';
import type { Vault } from '../read/open.ts';
import { readLatestHistory } from './history.ts';

/** A failing node is back every day, so its fails are recent. The bound keeps years of history from slowing the queue. */
const LATEST_FILES = 100;

/** Of the due nodes, those that keep failing. It reads no evidence unless frontmatter leaves that possible. */
export function readStruggles({ root, tree, settings }: Vault, { due }: Queue): Map<Node, Struggle> {
  const struggles = new Map<Node, Struggle>();
  const suspects = due.filter(({ node }) => mayStruggle(node.fields, settings.scheduling));
  if (suspects.length === 0) return struggles;
  const recorded = new Map<string, { day: string; what: string; result: string | null }[]>();
  for (const { node, on, what, result = null } of readLatestHistory(root, LATEST_FILES).applied) {
    const entry = { day: on, what, result };
    if (!recorded.get(node)?.push(entry)) recorded.set(node, [entry]);
  }
  for (const { node } of suspects) {
    const struggle = struggleOf(tree, node, recorded.get(node.id) ?? [], settings.scheduling);
    if (struggle) struggles.set(node, struggle);
  }
  return struggles;
}
