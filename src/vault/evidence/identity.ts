import { gapNumberOf, wordingId } from '../../core/model/card-id.ts';
import type { IdentityEvent, Linked } from '../../core/model/event.ts';
import type { CardRecord } from '../../progress/card-record.ts';
import type { IndexedCard } from '../../quiz/questions/card-index.ts';
import type { Catalog } from '../../quiz/questions/catalog.ts';
import { wordingsOf } from '../../quiz/questions/wording.ts';
import type { OpenEvidence, Vault } from '../read/open.ts';
import { logEvents } from './file.ts';

/** Logs what was worked out about the cards' identity. Call it when something else is written, as reading changes nothing. */
export function logIdentity(vault: Vault): void {
  logEvents(vault, unloggedIdentity(vault.evidence(), vault.catalog));
}

/** The events, each under the id that its question has today. */
export function withIdsToday<Event extends { question: string | null; fingerprint?: string }>(
  { evidence }: Vault,
  events: readonly Event[],
): Event[] {
  return events.map((event) => {
    const question = event.question && evidence().idToday(event.question, event.fingerprint);
    return question && question !== event.question ? { ...event, question } : event;
  });
}

/**
 * Whether the matcher needs the card's words on record. A block id identifies a card by itself, but a cloze gap's
 * number does not identify the gap.
 */
function needsWords({ id, hasOwnId }: IndexedCard): boolean {
  return !hasOwnId || gapNumberOf(id) !== null;
}

/**
 * What was worked out from the notes and is not in the evidence yet: the matcher's links, and the words of cards that
 * have only a history from elsewhere. Once it is logged, a chain of small corrections stays joined.
 */
function unloggedIdentity({ found, cards }: OpenEvidence, catalog: Catalog): IdentityEvent[] {
  const ids = new Set(found.map(([, id]) => id));
  for (const [holder, holding] of cards.byFile) {
    const lacksWords = ([id, { words }]: [string, CardRecord]): boolean => {
      const card = words ? undefined : catalog.find(id);
      return card !== undefined && needsWords(card);
    };
    for (const id of catalog.memo(holder, 'wordless', holding.version, () =>
      holding
        .records()
        .filter(lacksWords)
        .map(([own]) => own),
    ))
      ids.add(id);
  }
  const links = found.map(
    ([from, id]): Linked => ({ type: 'linked', from, to: wordingId(id, catalog.find(id)?.fingerprint ?? '') }),
  );
  const questions = [...ids].flatMap((id) => catalog.question(id) ?? []);
  return [...links, ...wordingsOf(questions, (id) => catalog.neighboursOf(id))];
}
