import type { Node } from '../../core/model/node.ts';
import type { Queue } from '../../core/schedule/queue.ts';
import { mayStruggle, type Struggle, struggleOf } from '../../core/schedule/struggle.ts';
import { recordsIn } from '../../progress/quizzes.ts';
import type { Vault } from '../read/open.ts';

/** Of the due nodes, those that keep failing. It reads no evidence unless frontmatter leaves that possible. */
export function readStruggles({ evidence, tree, settings }: Vault, { due }: Queue): Map<Node, Struggle> {
  const struggles = new Map<Node, Struggle>();
  for (const { node } of due.filter((entry) => mayStruggle(entry.node.fields, settings.scheduling))) {
    const struggle = struggleOf(tree, node, recordsIn(evidence().totals), settings.scheduling);
    if (struggle) struggles.set(node, struggle);
  }
  return struggles;
}
