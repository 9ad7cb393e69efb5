import type { UnreadableNode } from '../core/model/node.ts';
import { addressOf, literalText } from './text.ts';

/** The closing section of a view that must account for every node; nothing when all can be read. */
export function unreadableSection(files: readonly UnreadableNode[], home: string): string[] {
  if (files.length === 0) return [];
  const advice = 'These files are left out above until they are corrected.';
  return ['', `## Unreadable (${files.length})`, advice, '', ...files.map((file) => item(file, home))];
}

function item({ path, problems }: UnreadableNode, home: string): string {
  const error = problems.find(({ level }) => level === 'ERROR');
  const reason = error ? ` — line ${error.line}: ${literalText(error.message)}` : '';
  return `- [${literalText(path)}](${addressOf(path, home)})${reason}`;
}
