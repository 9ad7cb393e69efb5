import type { Day } from './day.ts';
import type { Node } from './node.ts';
import type { Settings } from './settings.ts';
import type { Tree } from './tree.ts';

/** Each paused node, with the node that says so: itself or one above it. A nearer `paused: false` lifts a pause. */
export function pausedNodes(tree: Tree): Map<Node, Node> {
  const paused = new Map<Node, Node>();
  if (!tree.nodes.some((node) => node.paused)) return paused;
  for (const node of tree.nodes) {
    if (node.paused === true) paused.set(node, node);
    else if (node.paused === null) inherit(paused, node, tree.parentOf(node));
  }
  return paused;
}

/** Each node's exam: its own, else that of the nearest node above, else the vault's. A past date is skipped. */
export function examDates(tree: Tree, settings: Settings, today: Day): Map<Node, Day> {
  const dates = new Map<Node, Day>();
  const ofVault = settings.exam_date !== null && settings.exam_date >= today ? settings.exam_date : null;
  if (ofVault === null && !tree.nodes.some((node) => node.examDate)) return dates;
  if (ofVault !== null) for (const root of tree.roots) dates.set(root, ofVault);
  for (const node of tree.nodes) {
    if (node.examDate !== null && node.examDate >= today) dates.set(node, node.examDate);
    else inherit(dates, node, tree.parentOf(node));
  }
  return dates;
}

function inherit<Value>(values: Map<Node, Value>, node: Node, parent: Node | undefined): void {
  const value = parent && values.get(parent);
  if (value !== undefined) values.set(node, value);
}

/** Leaves out paused nodes, for when lstack picks the topics. A node that the learner names is asked even if paused. */
export function unpaused(tree: Tree, nodes: readonly Node[] = tree.nodes): readonly Node[] {
  const paused = pausedNodes(tree);
  return paused.size === 0 ? nodes : nodes.filter((node) => !paused.has(node));
}

/** How much of an exam a topic is: its own `weight`, else that of the nearest node above, else 1. */
export function weightOf(tree: Tree, node: Node | undefined): number {
  if (node === undefined) return 1;
  const written = node.properties[`${node.layout.property_prefix}weight`];
  const weight = typeof written === 'string' ? Number.parseFloat(written) : written;
  return typeof weight === 'number' && weight >= 0 && Number.isFinite(weight)
    ? weight
    : weightOf(tree, tree.parentOf(node));
}
