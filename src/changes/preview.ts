import { fenced } from './fenced.ts';
import { linesOf } from './line-diff.ts';
import type { Draft, FieldChange, FileChange } from './proposal.ts';

export function previewOf({ parts, summary }: Pick<Draft, 'parts' | 'summary'>): string {
  if (summary !== undefined) return summary;
  const all = parts.flatMap((part) => part.changes);
  const changes = all.filter(({ kind }) => kind !== 'move');
  const writes = changes.map((change, index) => {
    const number = changes.length > 1 ? ` ${index + 1} of ${changes.length}` : '';
    return [`### Proposed write${number}: ${change.path}`, ...describe(change)].join('\n');
  });
  const records = parts
    .filter((part) => part.changes.length === 0 && part.events.length > 0)
    .map((part) => `### Proposed record: ${part.key}\nOnly the evidence log is written.`);
  const moves = describeMoves(all.filter(({ kind }) => kind === 'move'));
  return [...moves, ...writes, ...records].join('\n\n') || 'Nothing to change.';
}

function describeMoves(moves: readonly FileChange[]): string[] {
  if (moves.length === 0) return [];
  const notes = moves.flatMap((move) => move.notes);
  const list = ['### Proposed move', ...moves.map(({ from, path }) => `- ${from} → ${path}`)];
  return [list.join('\n'), ...(notes.length > 0 ? [notes.join('\n')] : [])];
}

function describe({ kind, fields, body, text, notes }: FileChange): string[] {
  return [
    ...(kind === 'create' ? ['**New file**'] : []),
    ...(kind === 'delete' ? ['**Deleted**'] : []),
    ...(text === undefined ? [] : [fenced(linesOf(text).join('\n'))]),
    ...(fields.length > 0 ? ['**Frontmatter**', ...fields.map(describeField)] : []),
    ...(body.length > 0 ? ['**Body**', ...body] : []),
    // Without the blank line, Markdown would take a note as part of the last list item.
    ...(notes.length > 0 ? ['', ...notes] : []),
  ];
}

function describeField({ name, from, to, reason }: FieldChange): string {
  return `- ${name}: ${from} → ${to}${reason === undefined ? '' : `   (${reason})`}`;
}
