import type { ClozePiece } from '../../../core/model/card.ts';
import { type Deletion, deletionsOf, isHintedAnswer } from '../../../markdown/cards/cloze.ts';
import type { Row } from '../../../markdown/cards/row.ts';
import { clozeText } from '../../../markdown/cards/sides.ts';
import type { CardSyntax } from '../../../markdown/cards/syntax.ts';
import { maskOf } from '../../../markdown/scan/spans.ts';

/** One list of pieces, except that an overlapping cloze gives one for each of its questions. */
export function clozesOf(rows: readonly Row[]): ClozePiece[][] {
  const { text, deletions: marked } = clozeText(rows);
  const deletions = withHintsRead(marked);
  const numbered = deletions.filter(({ number }) => /\d/.test(number));
  if (numbered.length > 0) {
    const numbers = [...new Set(numbered.map(({ number }) => Number(number)))].sort((a, b) => a - b);
    const blank = (deletion: Deletion): ClozePiece =>
      /\d/.test(deletion.number) ? blankOf(deletion, numbers.indexOf(Number(deletion.number)) + 1) : deletion.answer;
    return [piecesOf(text, deletions, blank)];
  }
  const count = deletions.reduce((most, { number }) => Math.max(most, number.length), 0);
  if (count === 0) return [piecesOf(text, deletions, (deletion, index) => blankOf(deletion, index + 1))];
  return Array.from({ length: count }, (_, question) =>
    piecesOf(text, deletions, (deletion) => {
      const letter = deletion.number[question];
      return letter === 'a' ? blankOf(deletion, 1) : letter === 'h' ? '[...]' : deletion.answer;
    }),
  ).filter((pieces) => pieces.some((piece) => typeof piece !== 'string'));
}

/** The source of a cloze as prose: its answers without their marks, numbers and hints. Bold stays bold. */
export function withoutMarks(source: string, rows: readonly Row[], { clozes }: CardSyntax): string {
  const offset = rows[0]?.start ?? 0;
  const marked = rows.flatMap(({ start, end, kind }) => {
    if (kind !== 'cloze') return [];
    const at = start - offset;
    const line = source.slice(at, end - offset);
    return deletionsOf(line, maskOf(line), clozes).map((deletion) => ({
      ...deletion,
      start: deletion.start + at,
      end: deletion.end + at,
    }));
  });
  const plain = ({ start, answer }: Deletion): string => (source.startsWith('**', start) ? `**${answer}**` : answer);
  return piecesOf(source, withHintsRead(marked), plain).join('');
}

function withHintsRead(marked: readonly Deletion[]): Deletion[] {
  return marked.map((deletion) =>
    isHintedAnswer(deletion, marked)
      ? { ...deletion, number: '', answer: deletion.number, hint: deletion.answer.trim() }
      : deletion,
  );
}

function blankOf({ answer, hint }: Deletion, number: number): ClozePiece {
  return hint === '' ? { number, answer } : { number, answer, hint };
}

function piecesOf(
  text: string,
  deletions: readonly Deletion[],
  pieceOf: (deletion: Deletion, index: number) => ClozePiece,
): ClozePiece[] {
  const pieces: ClozePiece[] = [];
  let at = 0;
  for (const [index, deletion] of deletions.entries()) {
    pieces.push(text.slice(at, deletion.start), pieceOf(deletion, index));
    at = deletion.end;
  }
  return [...pieces, text.slice(at)].filter((piece) => piece !== '');
}
