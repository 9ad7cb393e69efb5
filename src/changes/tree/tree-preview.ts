import { counted } from '../../core/counted.ts';
import { oneLine } from '../node-text.ts';
import type { Planted } from './plant.ts';
import type { Topic } from './topic.ts';

/** All that differs between the new files. Shown whole, each would be thirty lines of empty form. */
export function treePreview(planted: readonly Planted[]): string {
  const count = planted.filter(({ kept }) => !kept).length;
  const indents = new Map<Topic | null, string>();
  const lines = planted.flatMap(({ topic, node, kept }) => {
    const indent = indents.get(topic.parent) ?? '';
    indents.set(topic, `${indent}  `);
    const { kind, prereqs, sources } = node.fields;
    if (kept) return [`${indent}* ${node.title}: ${node.path} (exists, and stays as it is)`];
    const facts = [
      ...(kind === 'concept' ? [] : [kind]),
      ...(prereqs.length > 0 ? [`needs ${prereqs.join(', ')}`] : []),
    ];
    return [
      `${indent}* ${node.title}: ${node.path}${facts.length > 0 ? ` (${facts.join('; ')})` : ''}`,
      ...(topic.summary.trim() === '' ? [] : [`${indent}  Summary: ${oneLine(topic.summary)}`]),
      ...(sources.length === 0 ? [] : [`${indent}  Sources: ${sources.join('; ')}`]),
    ];
  });
  const heading = `### Proposed write: ${counted(count, 'new node')}`;
  return [heading, ...lines, '', 'Each starts as new, with empty sections. `--json` has every file in full.'].join(
    '\n',
  );
}
