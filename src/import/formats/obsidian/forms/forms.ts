import type { Body } from '../../../../markdown/body/sections.ts';
import type { CardSyntax } from '../../../../markdown/cards/syntax.ts';
import { maskOf } from '../../../../markdown/scan/spans.ts';
import type { ForeignQuestion } from '../../../choice.ts';
import { checkboxes } from './checkboxes.ts';
import { details } from './details.ts';
import { askingHeadings, headings } from './headings.ts';
import { labelled } from './labelled.ts';
import { type Form, piecesOf } from './pieces.ts';
import { tagged } from './tagged.ts';

export interface OtherFormCards {
  /** With their offsets in the note. */
  found: { start: number; end: number; question: ForeignQuestion }[];
  /** The note with spaces in place of the questions, so that all else keeps its offset and line. */
  rest: string;
  remarks: string[];
  /** How many of the questions were lists of boxes. */
  ticked: number;
  /** How many headings that end in a question mark are left. */
  asking: number;
}

/**
 * The questions that are not in the Spaced Repetition plugin's syntax. Text that one form reads is hidden from the
 * next.
 */
export function otherForms(file: string, note: Body, syntax: CardSyntax, withHeadings: boolean): OtherFormCards {
  const read: OtherFormCards = { found: [], rest: note.text, remarks: [], ticked: 0, asking: 0 };
  let pieces = piecesOf(note);
  const forms: Form[] = [tagged, checkboxes, labelled, details, ...(withHeadings ? [headings] : [])];
  for (const form of forms) {
    const found = form(pieces, {
      isPluginCard: ({ kind, text }) =>
        kind === 'text' &&
        ([syntax.multiline, syntax.multilineBothWays].includes(text.trim()) ||
          (text.includes(syntax.inline) && maskOf(text).includes(syntax.inline))),
      where: ({ line }) => `${file}, line ${line}`,
      remark: ({ line }, why) => read.remarks.push(`line ${line}: ${why}`),
    });
    if (found.length === 0) continue;
    if (form === checkboxes) read.ticked = found.length;
    let rest = '';
    for (const { from, to, question } of found) {
      const [start, end] = [pieces[from]?.start ?? 0, pieces[to - 1]?.end ?? 0];
      read.found.push({ start, end, question });
      rest += read.rest.slice(rest.length, start);
      rest += read.rest.slice(rest.length, end).replace(/[^\n]/g, ' ');
    }
    read.rest = rest + read.rest.slice(rest.length);
    pieces = piecesOf({ ...note, text: read.rest });
  }
  return { ...read, asking: askingHeadings(pieces).length };
}
