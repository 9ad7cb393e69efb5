import type { Row, Run } from './row.ts';

/** The rows of one card as written, or of `text` that is no card. */
export interface Group {
  form: 'inline' | 'multiline' | 'cloze' | 'text';
  rows: Row[];
}

const BLANK = { kind: 'text', text: '', mask: '', deletions: [], blockId: null, schedule: null, tags: null } as const;

/**
 * Splits a run into cards. A run that holds an inline card is packed: there each cloze line is a card, and an inline
 * or cloze line ends an answer. Elsewhere a card takes the whole run.
 */
export function groupsOf(rows: readonly Row[]): Group[] {
  const packed = holds(rows, 'inline');
  const groups: Group[] = [];
  let open: Group | undefined;
  rows.forEach((row, index) => {
    if (row.kind === 'inline' || (packed && row.kind === 'cloze' && rows[index + 1]?.kind !== 'separator')) {
      groups.push({ form: row.kind, rows: [row] });
      open = undefined;
      return;
    }
    // With two lines between two separators, the first can only be an answer and the second a question.
    const asksAgain = rows[index + 1]?.kind === 'separator' && rows[index - 2]?.kind === 'separator';
    if (!open || (open.form === 'multiline' && (asksAgain || (packed && row.kind === 'cloze')))) {
      open = { form: 'text', rows: [] };
      groups.push(open);
    }
    open.rows.push(row);
    if (row.kind === 'separator') open.form = 'multiline';
    else if (row.kind === 'cloze' && open.form === 'text') open.form = 'cloze';
  });
  return groups;
}

/**
 * Where the vault has an end marker, an answer or a cloze goes on over blank lines as far as the marker. A card that
 * lacks its marker stops before the next card, although the plugin would merge the two cards.
 */
export function joinToEndMarkers(runs: readonly Run[]): Run[] {
  const joined: Run[] = [];
  let index = 0;
  let stop = 0;
  for (let run = runs[0]; run; run = runs[index]) {
    joined.push(run);
    index++;
    const form = groupsOf(run.rows).at(-1)?.form;
    if (run.ended || (form !== 'multiline' && form !== 'cloze')) continue;
    stop = Math.max(stop, index);
    while (isPlain(runs[stop]) && !runs[stop]?.ended) stop++;
    const reach = isPlain(runs[stop]) ? stop + 1 : 0;
    for (let next = runs[index]; next; next = runs[++index]) {
      if (index >= reach && (reach > 0 || form === 'cloze' || index >= stop || holds(next.rows, 'cloze'))) break;
      const [first] = next.rows;
      if (first) run.rows.push({ ...first, ...BLANK });
      for (const row of next.rows) run.rows.push(form === 'multiline' ? { ...row, kind: 'text' } : row);
    }
  }
  return joined;
}

function isPlain(run: Run | undefined): boolean {
  return run !== undefined && !holds(run.rows, 'inline') && !holds(run.rows, 'separator');
}

function holds(rows: readonly Row[], kind: Row['kind']): boolean {
  return rows.some((row) => row.kind === kind);
}
