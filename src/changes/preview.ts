import { diffArrays } from 'diff';
import { fenced } from '../markdown/body/code-fence.ts';
import type { Draft, FieldChange, FileChange } from './proposal.ts';

export function previewOf({ parts, summary }: Pick<Draft, 'parts' | 'summary'>): string {
  if (summary !== undefined) return summary;
  const all = parts.flatMap((part) => part.changes);
  const changes = all.filter(({ kind }) => kind !== 'move');
  const writes = changes.map((change, index) => {
    const number = changes.length > 1 ? ` ${index + 1} of ${changes.length}` : '';
    return [`### Proposed write${number}: ${change.path}`, ...describe(change)].join('\n');
  });
  const records = parts.flatMap(({ key, changes: own, events, records: said = [] }) => {
    const lines = [...(own.length === 0 && events.length > 0 ? ['Only the evidence log is written.'] : []), ...said];
    return lines.length > 0 ? [[`### Proposed record: ${key}`, ...lines].join('\n')] : [];
  });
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

/** The diff's time grows with the square of this. Past it, the changed stretch is shown as removed and added. */
const MAX_EDITS = 2000;

/** The lines that go and come, in the order of the file, each after `- ` or `+ `. */
export function changedLines(before: string, after: string): string[] {
  if (before === after) return [];
  const [old, next] = withoutCommonEnds(linesOf(before), linesOf(after));
  const runs = (old.length > 0 && next.length > 0 && diffArrays(old, next, { maxEditLength: MAX_EDITS })) || [
    { value: old, removed: true, added: false },
    { value: next, removed: false, added: true },
  ];
  return runs
    .filter((run) => run.added || run.removed)
    .flatMap((run) => run.value.map((line) => `${run.added ? '+' : '-'}${line === '' ? '' : ' '}${line}`));
}

function linesOf(text: string): string[] {
  const lines = text.split(/\r\n|\r|\n/);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

function withoutCommonEnds(old: string[], next: string[]): [string[], string[]] {
  const shorter = Math.min(old.length, next.length);
  let head = 0;
  while (head < shorter && old[head] === next[head]) head += 1;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === next.at(-1 - tail)) tail += 1;
  return [old.slice(head, old.length - tail), next.slice(head, next.length - tail)];
}
