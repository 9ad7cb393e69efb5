import type { Problem } from '../../core/model/finding.ts';
import type { Layout } from '../../core/model/layout.ts';
import { type Body, bodyOf, contentOf, type Section, sectionsNamed } from '../body/sections.ts';
import { Scanner } from '../scan/scanner.ts';
import { addContexts } from './context.ts';
import { type ParsedCards, parseCards } from './parse.ts';
import type { WrittenCard } from './sides.ts';
import { strayCards } from './stray.ts';
import type { CardSyntax } from './syntax.ts';
import { brokenCard, unclosedFence } from './warnings.ts';
import { parseWholeNote } from './whole-note.ts';

/** What one value of `layout.cards` means. */
interface CardReader {
  /** Where cards are expected, as a message says it. */
  where: string;
  /** Whether any line of prose can be a card, a term's line included. */
  readsProse: boolean;
  parse(note: Body, syntax: CardSyntax, sections: readonly Section[]): ParsedCards;
  /** What is plainly a card, but stands where `parse` reads none. */
  strays(note: Body, syntax: CardSyntax, sections: readonly Section[]): WrittenCard[];
}

const READERS: Record<Layout['cards'], CardReader> = {
  section: { where: 'under "## Cards"', readsProse: false, parse: parseSections, strays: strayCards },
  note: { where: 'in the note', readsProse: true, parse: parseWithContexts, strays: () => [] },
};

export function cardReaderOf({ cards }: Layout): CardReader {
  return READERS[cards];
}

function parseWithContexts(note: Body, syntax: CardSyntax): ParsedCards {
  const parsed = parseWholeNote(note, syntax);
  addContexts(note, parsed.written);
  return parsed;
}

function parseSections(note: Body, syntax: CardSyntax, sections: readonly Section[]): ParsedCards {
  const [first, ...rest] = sectionsNamed(sections, 'Cards').map((section) =>
    parseCards(note.text, contentOf(section), syntax),
  );
  if (!first) return { written: [], problems: hiddenSection(note), packed: [] };
  return rest.reduce(
    (all, { written, problems, packed }) => ({
      written: all.written.concat(written),
      problems: all.problems.concat(problems),
      packed: all.packed.concat(packed),
    }),
    first,
  );
}

const CARDS_HEADING = /^#{2,6} +cards *$/im;

/** Why a note that seems to have a Cards section has none. */
function hiddenSection(note: Body): Problem[] {
  if (!CARDS_HEADING.test(note.text)) return [];
  const scanner = new Scanner(note.text, bodyOf(note));
  while (scanner.next()) {
    const { kind, line, unclosed, start, end, content } = scanner;
    if (!CARDS_HEADING.test(note.text.slice(start, end))) continue;
    if (unclosed) return [unclosedFence(line)];
    if (kind === 'heading') return [brokenCard(line, 'cards are not read under this heading; expected "## Cards"')];
    if (kind === 'text' && !note.text.startsWith('<!--', content)) {
      return [brokenCard(line, 'the "$$" or "%%" here hides the Cards heading; expected it to close above that')];
    }
  }
  return [];
}
