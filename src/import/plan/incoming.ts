import { hashText } from '../../core/hash.ts';
import { readBankItem } from '../../quiz/bank/bank-item.ts';
import type { Owners } from '../../quiz/bank/owners.ts';
import { textOf } from '../../quiz/questions/item.ts';
import type { ForeignQuestion } from '../choice.ts';
import type { ForeignCard } from '../deck.ts';
import { facesOf, withText } from './card-text.ts';
import { type Known, type Worded, wordedItem } from './known.ts';
import type { Linker } from './linker.ts';
import type { Place } from './places.ts';
import type { Incoming } from './revisions.ts';

interface Around {
  known: Known;
  linker: Linker;
  owners: Owners;
}

/** Every question of the source, by its place. One that cannot be asked has no faces. */
export function incomingOf(places: readonly Place[], { known, linker, owners }: Around): Map<Place, Incoming[]> {
  const media = new Set<string>();
  const turns = new Map<string, number>();
  // One note can give several cards.
  const blockIdOf = (guid: string): string => {
    const earlier = turns.get(guid) ?? 0;
    turns.set(guid, earlier + 1);
    return hashText(earlier === 0 ? guid : `${guid}\0${earlier}`);
  };
  const worded = (card: ForeignCard): Worded => {
    const linked = withText(card, linker.textFor('', media));
    return { faces: facesOf(linked), extra: linked.extra ?? '' };
  };
  const read = (question: ForeignQuestion, mark: string): Incoming => {
    if ('item' in question) {
      const { node: _, ...fields } = linker.item(question.item, media);
      const item = readBankItem({ ...fields, id: 1 }, { file: '', owners, findAsset: (path) => path });
      const words = Array.isArray(item) ? { faces: [], extra: '' } : wordedItem(item);
      return { ...words, question, mark, id: textOf(fields.id) ?? question.guid };
    }
    const card = question.bare && known.holderOf(worded(question.bare)) ? question.bare : question;
    const words = worded(card);
    const id = card.guid === undefined || words.faces.length === 0 ? undefined : blockIdOf(card.guid);
    return { ...words, question: card, mark, id };
  };
  return new Map(
    places.map((place) => [
      place,
      place.topics.flatMap(({ cards, items }) => [...cards, ...items].map((question) => read(question, place.mark))),
    ]),
  );
}
