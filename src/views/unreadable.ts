import type { UnreadableNode } from '../core/model/node.ts';
import { addressOf, literalText } from './text.ts';

/** The closing section of a view that must account for every node; nothing when all can be read. */
export function unreadableSection(files: readonly UnreadableNode[]): string[] {
  if (files.length === 0) return [];
  const advice = 'These files are left out above until they are corrected.';
  return ['', `## Unreadable (${files.length})`, advice, '', ...files.map(item)];
}

function item({ path, problems }: UnreadableNode): string {
  const error = problems.find(({ level }) => level === 'ERROR');
  const reason = error ? ` — line ${error.line}: ${literalText(error.message)}` : '';
  return `- [${literalText(path)}](${addressOf(path)})${reason}`;
}
