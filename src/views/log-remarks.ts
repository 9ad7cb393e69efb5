/** The sections of a log note that take free text, by the name of their input. */
export const REMARK_HEADINGS = {
  covered: 'Covered',
  asked: 'Questions asked',
  aha: 'Aha',
  open: 'Open threads',
} as const;

type Kind = keyof typeof REMARK_HEADINGS;

/** Blocks of Markdown for each section. */
export type Remarks = Record<Kind, string[]>;

const KINDS: readonly Kind[] = ['covered', 'asked', 'aha', 'open'];
const HEADING = /^#{1,3} +(\S.*)$/;

/**
 * Sorts free text into sections. In `notes` a section's heading starts it, and what comes before any is Covered.
 * Each of `items` becomes a list item.
 */
export function remarksOf(notes: string, items: Partial<Remarks>): Remarks {
  const lines: Remarks = { covered: [], asked: [], aha: [], open: [] };
  let current: Kind = 'covered';
  for (const line of notes.split(/\r?\n/)) {
    const heading = HEADING.exec(line)?.[1]?.trim().toLowerCase();
    const started = KINDS.find((kind) => REMARK_HEADINGS[kind].toLowerCase() === heading);
    if (started === undefined) lines[current].push(line);
    else current = started;
  }
  const blocks = (kind: Kind): string[] =>
    [lines[kind].join('\n').trim(), ...(items[kind] ?? []).map(listItem)].filter((block) => block !== '');
  return { covered: blocks('covered'), asked: blocks('asked'), aha: blocks('aha'), open: blocks('open') };
}

function listItem(written: string): string {
  const text = written.trim().replaceAll('\r\n', '\n');
  return text === '' || text.startsWith('- ') ? text : `- ${text.replace(/\n(?!\n)/g, '\n  ')}`;
}
