import { diffArrays } from 'diff';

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

export function linesOf(text: string): string[] {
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
