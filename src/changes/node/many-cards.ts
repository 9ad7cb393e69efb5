// Changes to many cards of one note. The note is read again once, and not once for each card.
import { LstackError } from '../../core/errors.ts';
import type { Card } from '../../core/model/card.ts';
import type { IdentityEvent } from '../../core/model/event.ts';
import type { Question } from '../../core/model/question.ts';
import { sectionsOf } from '../../markdown/body/sections.ts';
import { asCardsSection, endOfCard } from '../../markdown/cards/cards.ts';
import type { WrittenCard } from '../../markdown/cards/sides.ts';
import type { Splice } from '../../markdown/frontmatter/write-value.ts';
import { lineEnd } from '../../markdown/lines.ts';
import { cardQuestion } from '../../quiz/questions/card-question.ts';
import { rewordingEvents, wordingsOf } from '../../quiz/questions/wording.ts';
import { withoutGap } from './card-cloze.ts';
import { type CardInNote, type CardNote, readCardNote } from './card-note.ts';
import { cutOf, withoutCard } from './card-removal.ts';

export interface ChangedCards {
  note: CardNote;
  /** Events that keep the histories of the cards that stay, whose ids can change. */
  events: IdentityEvent[];
}

/** A card's Markdown, with its comments, end marker and extra. */
export function markdownOf({ note: { text, syntax }, written }: CardInNote): string {
  return text.slice(written.start, endOfCard(text, written, syntax));
}

/** How `markdown` reads with no note around it. Null unless it is one card. */
export function readAlone(markdown: string, { path, layout, syntax }: CardNote): CardInNote | null {
  const note = readCardNote({ ...asCardsSection(markdown), path, layout }, syntax);
  const [written, second] = note.written;
  return written === undefined || second !== undefined ? null : { note, written };
}

/** Deletes questions. A cloze loses only those gaps, and any other card must be given with all its directions. */
export function deleteCards(node: string, note: CardNote, gone: ReadonlySet<Card>): ChangedCards {
  const changed = removeCards(node, note, gone);
  const questions = note.cards.map((card) => cardQuestion(card, node));
  const deleted = [...gone].map((card) => cardQuestion(card, node));
  const wordings = wordingsOf(deleted, () => questions).map((wording) => ({ ...wording, deleted: true }) as const);
  return { note: changed.note, events: [...changed.events, ...wordings] };
}

/** As `deleteCards`, for cards that live on in another note. */
export function removeCards(node: string, note: CardNote, gone: ReadonlySet<Card>): ChangedCards {
  const asked = new Set(note.cards);
  const touched = note.written.filter(({ cards }) => cards.some((card) => gone.has(card)));
  const whole = new Set(touched.filter(({ cards }) => cards.every((card) => gone.has(card))));
  // A duplicate is not asked, but it would be once the first copy has changed.
  const hashes = new Set(touched.map(({ hash }) => hash));
  const repeats = note.written.filter(({ hash, cards }) => hashes.has(hash) && !cards.some((card) => asked.has(card)));
  const cut = new Set([...whole, ...repeats]);
  const after = atOnce(note, cut, gone) ?? oneByOne(note, cut, gone);

  const next = after.written.flatMap(({ cards }) => cards);
  const pairs = note.written
    .flatMap((written) => (cut.has(written) ? [] : written.cards.filter((card) => !gone.has(card))))
    .flatMap((card, at): [Question, Question][] => {
      const to = next[at];
      const isSame = to?.id === card.id && to.front === card.front && to.context === card.context;
      return !to || isSame || !asked.has(card) ? [] : [[cardQuestion(card, node), cardQuestion(to, node)]];
    });
  const neighbours = pairs.length === 0 ? [] : after.cards.map((card) => cardQuestion(card, node));
  return { note: after, events: rewordingEvents(pairs, neighbours) };
}

/** Null if the cards that stay would not read as they should. */
function atOnce(note: CardNote, cut: ReadonlySet<WrittenCard>, gone: ReadonlySet<Card>): CardNote | null {
  const splices: Splice[] = [];
  const meant: WrittenCard[] = [];
  for (const written of note.written) {
    if (cut.has(written)) splices.push(cutOf({ note, written }));
    else if (!written.cards.some((card) => gone.has(card))) meant.push(written);
    else {
      const markdown = markdownOf({ note, written });
      const alone = readAlone(markdown, note);
      if (alone === null || meaningOf(alone.written) !== meaningOf(written)) return null;
      const fewer = withoutGaps(alone, written, gone);
      splices.push({ start: written.start, end: written.start + markdown.length, text: markdownOf(fewer) });
      meant.push(fewer.written);
    }
  }
  const after = readCardNote({ ...note, text: withCuts(note.text, splices) }, note.syntax);
  const readingOf = (own: CardNote, cards: readonly WrittenCard[]): string =>
    JSON.stringify([sectionsOf(own).map(({ name }) => name), cards.map(meaningOf)]);
  return readingOf(after, after.written) === readingOf(note, meant) ? after : null;
}

/** For cards that touch or are nested, where each removal must look at its neighbours. The last card goes first. */
function oneByOne(note: CardNote, cut: ReadonlySet<WrittenCard>, gone: ReadonlySet<Card>): CardNote {
  return note.written.reduceRight((now, original, place) => {
    if (!cut.has(original) && !original.cards.some((card) => gone.has(card))) return now;
    const written = now.written[place];
    if (written === undefined) throw new LstackError('refused', `Change the cards of ${note.path} in an editor.`);
    return cut.has(original)
      ? withoutCard({ note: now, written })
      : withoutGaps({ note: now, written }, original, gone).note;
  }, note);
}

function withoutGaps(located: CardInNote, original: WrittenCard, gone: ReadonlySet<Card>): CardInNote {
  return original.cards.reduceRight((now, card, place) => (gone.has(card) ? withoutGap(now, place) : now), located);
}

/** The cuts are in the order of the text. Two neighbours can both claim the blank line between them. */
function withCuts(text: string, splices: readonly Splice[]): string {
  let [result, from] = ['', 0];
  for (const splice of splices) {
    result += text.slice(from, Math.max(from, splice.start)) + splice.text;
    from = splice.end;
  }
  return from < text.length || result.trim() === '' ? result + text.slice(from) : result.trimEnd() + lineEnd(text);
}

/** All that a written card says, wherever it stands. */
export function meaningOf({ blockId, schedule, cards }: WrittenCard): string {
  return JSON.stringify([blockId, schedule, cards.map(({ front, back, extra }) => [front, back, extra])]);
}
