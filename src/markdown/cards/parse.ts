import type { Problem } from '../../core/model/finding.ts';
import type { Stretch } from '../scan/scanner.ts';
import { cutOff } from './cut-off.ts';
import { type Group, groupsOf, joinToEndMarkers } from './groups.ts';
import { withoutMetadata } from './prose-rows.ts';
import { rowsOf } from './rows.ts';
import { type WrittenCard, writtenCard } from './sides.ts';
import type { CardSyntax } from './syntax.ts';
import { nearMiss, packedCards } from './warnings.ts';

export interface ParsedCards {
  /** In the order of the text, duplicates included. */
  written: WrittenCard[];
  problems: Problem[];
  /** The runs in which cards touch. */
  packed: Group[][];
}

/** The cards of any stretch of Markdown. Headings mean nothing here. With `inProse`, Dataview fields and tags are no cards. */
export function parseCards(text: string, stretch: Stretch, syntax: CardSyntax, inProse = false): ParsedCards {
  const parsed: ParsedCards = { written: [], problems: [], packed: [] };
  const commentedOut = parseInto(parsed, text, stretch, syntax, inProse);
  for (const inside of commentedOut) parseInto(parsed, text, inside, syntax, inProse);
  if (commentedOut.length > 0) parsed.written.sort((a, b) => a.start - b.start);
  return parsed;
}

function parseInto(
  parsed: ParsedCards,
  text: string,
  stretch: Stretch,
  syntax: CardSyntax,
  inProse: boolean,
): Stretch[] {
  const { written, problems } = parsed;
  const { runs: all, commentedOut } = rowsOf(text, stretch, syntax, problems, inProse);
  const runs = inProse ? all.flatMap((run) => withoutMetadata(run, syntax)) : all;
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
    // Lists of one-line cards are usual in notes that were written for the plugin, and it reads them rightly.
    const isList = inProse && groups.every(({ form }) => form === 'inline' || form === 'text');
    if (first && written.length - before > 1 && !isList) {
      problems.push(packedCards(first.line, written.length - before));
      parsed.packed.push(groups);
    }
  });
  return commentedOut;
}
