// Finds the notes of the Obsidian_to_Anki plugin, which stand between START and END, or STARTI and ENDI.
import { type Body, bodyOf } from '../body/sections.ts';
import { Scanner } from '../scan/scanner.ts';
import { maskOf } from '../scan/spans.ts';

export const BLOCK_MARKS = { begin: 'START', end: 'END', beginInline: 'STARTI', endInline: 'ENDI' };

export interface AnkiBlock {
  start: number;
  end: number;
  line: number;
  /** The name of its Anki note type. */
  type: string;
  /** What follows the type. Null if the block is never closed. */
  text: string | null;
  isInline: boolean;
}

const STOCK_TYPE = /^(?:Basic|Cloze)\b/;
/** A field's label or an id tells a note from pseudocode, which also has START and END. */
const LABELLED = /^(?:<!--)?[^\s:][^:\n]{0,29}: /m;

/** `types` are the note types that the plugin's settings know. */
export function ankiBlocks(note: Body, marks = BLOCK_MARKS, types: readonly string[] = []): AnkiBlock[] {
  const { text } = note;
  if (!text.includes(marks.begin) && !text.includes(marks.beginInline)) return [];
  const blocks: AnkiBlock[] = [];
  const scanner = new Scanner(text, bodyOf(note));
  let open: { start: number; end: number; line: number } | null = null;
  const close = (from: number, to: number | null): void => {
    if (open === null) return;
    const [first = '', ...lines] = text.slice(open.end, from).trim().split(/\r?\n/);
    const [type, fields] = [first.trim(), lines.join('\n')];
    if (STOCK_TYPE.test(type) || types.includes(type) || (to !== null && LABELLED.test(fields)))
      blocks.push({ ...open, end: to ?? open.end, type, text: to === null ? null : fields, isInline: false });
    open = null;
  };
  while (scanner.next()) {
    const { kind, start, end, line } = scanner;
    if (kind === 'fence') continue;
    const source = text.slice(start, end);
    if (source.trim() === marks.begin) {
      close(start, null);
      open = { start, end, line };
    } else if (source.trim() === marks.end) close(start, end);
    else if (open === null && source.includes(marks.beginInline)) {
      const mask = maskOf(source);
      for (let at = mask.indexOf(marks.beginInline); at >= 0; at = mask.indexOf(marks.beginInline, at + 1)) {
        const last = source.indexOf(marks.endInline, at + marks.beginInline.length);
        const inside = source.slice(at + marks.beginInline.length, last < 0 ? undefined : last);
        const [, type, fields = ''] = /^\s*\[([^\]]+)\](.*)/.exec(inside) ?? [];
        if (type === undefined) continue;
        const span = { start: start + at, end: last < 0 ? end : start + last + marks.endInline.length };
        blocks.push({ ...span, line, type, text: last < 0 ? null : fields, isInline: true });
        if (last < 0) break;
        at = last;
      }
    }
  }
  close(text.length, null);
  return blocks;
}
