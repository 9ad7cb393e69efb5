import type { Repair } from '../../core/model/finding.ts';
import type { Node, UnreadableNode } from '../../core/model/node.ts';
import { driftText } from '../../core/schedule/drift.ts';
import { driftOfNode, mergedNotePart } from '../../vault/evidence/drift.ts';
import type { Vault } from '../../vault/read/open.ts';

export function scheduleRepairs(vault: Vault): Repair[] {
  const { nodes, unreadable } = vault.tree;
  return [
    ...unreadable.map((note) => mergeRepair(vault, note)),
    ...nodes.map((node) => driftRepair(vault, node)),
  ].filter((repair) => repair !== null);
}

export function driftRepair(vault: Vault, node: Node): Repair | null {
  const drift = driftOfNode(vault, node);
  return drift && { kind: 'drift', node: node.id, message: `${node.path} ${driftText(drift)}.`, fixable: true };
}

export function mergeRepair(vault: Vault, note: UnreadableNode): Repair | null {
  if (mergedNotePart(vault, note) === null) return null;
  return { kind: 'conflict', node: note.id, message: `A merge left two schedules in ${note.path}.`, fixable: true };
}
