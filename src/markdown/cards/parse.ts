import type { Problem } from '../../core/model/finding.ts';
import type { Stretch } from '../scan/scanner.ts';
import { cutOff } from './cut-off.ts';
import { type Group, groupsOf, joinToEndMarkers } from './groups.ts';
import { rowsOf } from './rows.ts';
import { type WrittenCard, writtenCard } from './sides.ts';
import type { CardSyntax } from './syntax.ts';
import { nearMiss, packedCards } from './warnings.ts';

interface ParsedCards {
  /** In the order of the text, duplicates included. */
  written: WrittenCard[];
  problems: Problem[];
  /** The runs in which cards touch. */
  packed: Group[][];
}

/** The cards of any stretch of Markdown. Headings mean nothing here. */
export function parseCards(text: string, stretch: Stretch, syntax: CardSyntax): ParsedCards {
  const parsed: ParsedCards = { written: [], problems: [], packed: [] };
  const veiled = parseInto(parsed, text, stretch, syntax);
  for (const inside of veiled) parseInto(parsed, text, inside, syntax);
  if (veiled.length > 0) parsed.written.sort((a, b) => a.start - b.start);
  return parsed;
}

function parseInto(parsed: ParsedCards, text: string, stretch: Stretch, syntax: CardSyntax): Stretch[] {
  const { written, problems } = parsed;
  const { runs, veiled } = rowsOf(text, stretch, syntax, problems);
  const grouped = (syntax.endMarker === '' ? runs : joinToEndMarkers(runs)).map(({ rows }) => groupsOf(rows));
  /** Of the runs so far, the last group that made a card. */
  let lastCard: Group | undefined;
  grouped.forEach((groups, at) => {
    const before = written.length;
    const problemsBefore = problems.length;
    for (const group of groups) {
      const card = writtenCard(group, syntax, problems);
      if (card) {
        written.push(card);
        lastCard = group;
      }
      if (group.form !== 'text') continue;
      for (const row of group.rows) {
        const problem = nearMiss(row, syntax);
        if (problem) problems.push(problem);
      }
    }
    const [only] = groups;
    // Where cards end with a marker, a blank line cuts nothing off.
    if (groups.length === 1 && only?.form === 'text' && problems.length === problemsBefore && syntax.endMarker === '') {
      const above = grouped[at - 1]?.at(-1) === lastCard ? lastCard : undefined;
      const problem = cutOff(only.rows, above, grouped[at + 1]?.[0]);
      if (problem) problems.push(problem);
    }
    const first = written[before];
    if (first && written.length - before > 1) {
      problems.push(packedCards(first.line, written.length - before));
      parsed.packed.push(groups);
    }
  });
  return veiled;
}
