// The third step of an import: lists the cards to write, where each history goes, and what was skipped.
import { hashText } from '../../core/hash.ts';
import type { Skipped } from '../../core/model/finding.ts';
import { isTypedAt } from '../../markdown/cards/typed-comment.ts';
import type { ForeignCard } from '../deck.ts';
import { type Classified, RESTORE } from './classify.ts';
import type { ExistingCards, ExistingQuestion } from './existing-cards.ts';
import type { Linker } from './linker.ts';
import type { SourceCard } from './source-cards.ts';
import type { Updater } from './updater.ts';
import type { Destination, Entry } from './writer.ts';

export interface Report {
  /** In the source's order. */
  entries: Entry[];
  /** The cards that the vault has in these words already. */
  known: Classified[];
  /** Where the history of each face goes. Duplicates have the same destinations. */
  destinations: Map<Classified, (Destination | undefined)[]>;
}

interface ReportInput {
  existing: ExistingCards;
  updater: Updater;
  linker: Linker;
  skipped: Skipped[];
}

export function report(cards: readonly Classified[], { existing, updater, linker, skipped }: ReportInput): Report {
  const { entries, known, destinations }: Report = { entries: [], known: [], destinations: new Map() };
  // The first card with these words that the import writes, or that the learner has edited.
  const firstByKey = new Map<string, { where: string; destination: Destination | undefined }>();
  const settle = (match: Classified, own: (Destination | undefined)[]): void => {
    destinations.set(match, own);
    for (const [at, key] of match.card.keys.entries()) {
      if (!firstByKey.has(key)) firstByKey.set(key, { where: match.card.question.where, destination: own[at] });
    }
  };
  const skip = ({ question }: SourceCard, why: string): void => void skipped.push({ where: question.where, why });
  const add = (match: Classified, present: readonly (Destination | undefined)[]): void => {
    const { card } = match;
    const { question, id } = card;
    // If the vault has one direction of a two-way card, only the other direction is added.
    const lacksOneDirection = 'form' in question && question.form === 'two-way' && present.some(Boolean);
    const all = present.map((destination) => (lacksOneDirection && destination) || { id: '', node: null });
    const own = all.filter((destination) => !present.includes(destination));
    const about = { source: card, size: own.length, destinations: own };
    settle(match, all);
    if ('item' in question) {
      const { id: _id, node: _node, ...fields } = linker.item(question.item, card.media);
      entries.push({ ...about, item: { id: id ?? `q-${hashText(JSON.stringify(fields)).slice(-8)}`, ...fields } });
    } else {
      const blockId = existing.byId.has(id ?? '') ? undefined : id;
      entries.push({
        ...about,
        card: lacksOneDirection ? oneWay(question, present[0] !== undefined) : question,
        blockId,
        continues: match.kind === 'new' && match.continues ? updater.release(match.continues) : undefined,
      });
    }
  };

  for (const match of cards) {
    const { card } = match;
    if (match.kind === 'known') {
      known.push(match);
      destinations.set(match, match.copies.map(destinationOf));
    } else if (match.kind === 'mended') {
      const own = updater.update(card, match.old)?.map((id) => destinationOf({ card: match.old, id }));
      if (own) settle(match, own);
      else skip(card, `it cannot take the place of ${match.old.questionIds[0]}. Edit that by hand`);
    } else if (match.kind === 'edited') {
      settle(match, match.counterpart?.questions.map(destinationOf) ?? []);
      skip(card, `it was edited since an earlier import; ${match.old.questionIds[0]} stays as it is. ${RESTORE}`);
    }
  }
  const replaced = new Set(updater.done.map(({ from }) => from));
  // New and skipped cards come last, as each may duplicate a mended or edited card further down the source.
  for (const match of cards) {
    if (match.kind !== 'new' && match.kind !== 'skipped') continue;
    const { card, copies } = match;
    const present = card.keys.map((key, at) => firstByKey.get(key)?.destination ?? destinationOf(copies[at]));
    if (present.length > 0 && present.every(Boolean)) {
      skip(card, `it repeats ${card.keys.map((key) => firstByKey.get(key)?.where).find(Boolean)}`);
      destinations.set(match, present);
    } else if (match.kind === 'skipped') skip(card, match.why);
    else if (match.continues && !replaced.has(match.continues.card)) {
      skip(card, `it cannot take the place of ${match.continues.id}. Edit that by hand`);
    } else add(match, present);
  }
  return { entries, known, destinations };
}

function destinationOf(question: ExistingQuestion | undefined): Destination | undefined {
  return question && { id: question.id, node: question.card.node?.id ?? null };
}

function oneWay(card: ForeignCard, reversed: boolean): ForeignCard {
  if (card.form === 'cloze') return card;
  const typed = isTypedAt(card.typed, Number(reversed)) ? 'all' : undefined;
  return { ...card, form: 'one-way', typed, ...(reversed && { front: card.back, back: card.front }) };
}
