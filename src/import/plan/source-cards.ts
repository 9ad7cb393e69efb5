import { hashText } from '../../core/hash.ts';
import { readBankItem } from '../../quiz/bank/bank-item.ts';
import type { Owners } from '../../quiz/bank/owners.ts';
import { textOf } from '../../quiz/questions/item.ts';
import type { ForeignQuestion } from '../choice.ts';
import type { ForeignCard, ForeignItem, Topic } from '../deck.ts';
import { facesOf, withText } from './card-text.ts';
import { type CardContent, cardContent, hashesOf, itemContent } from './content.ts';
import type { ExistingCards } from './existing-cards.ts';
import type { Linker } from './linker.ts';

/** A card or item of the source, in the words that it would have in the vault. */
export interface SourceCard extends CardContent {
  question: ForeignQuestion;
  topic: Topic;
  /** Its block id in the vault, or its id in a bank. */
  id: string | undefined;
  /** No other source has this id. One such as "3" means the same card only in the same source. */
  isIdUnique: boolean;
  hashes: ReturnType<typeof hashesOf>;
  /** The names of the media that it shows. */
  media: Set<string>;
  /** Why it cannot be asked. It then has no faces. */
  fault: string | undefined;
}

const UNIQUE_ID_LENGTH = 8;

export function sourceCardsOf(
  topics: readonly Topic[],
  existing: ExistingCards,
  linker: Linker,
  owners: Owners,
): SourceCard[] {
  const uses = new Map<string, number>();
  // One note can give several cards.
  const blockIdOf = (guid: string): string => {
    const earlier = uses.get(guid) ?? 0;
    uses.set(guid, earlier + 1);
    return hashText(earlier === 0 ? guid : `${guid}\0${earlier}`);
  };
  const readCard = (question: ForeignCard, topic: Topic): SourceCard => {
    const media = new Set<string>();
    const contentOf = (card: ForeignCard): CardContent => {
      const linked = withText(card, linker.textFor('', media));
      return cardContent(facesOf(linked), linked.extra);
    };
    const { bare, guid, isGuidLocal, form } = question;
    if (bare && existing.copiesOf(contentOf(bare)).every(({ length }) => length > 0)) return readCard(bare, topic);
    const content = contentOf(question);
    const empty = form === 'cloze' ? 'the cloze hides nothing' : 'a side of the card is empty';
    const fault = content.faces.length === 0 ? empty : undefined;
    const id = guid === undefined || fault ? undefined : blockIdOf(guid);
    const isIdUnique = !isGuidLocal && (guid ?? '').length >= UNIQUE_ID_LENGTH;
    return { question, topic, id, isIdUnique, hashes: hashesOf(content), media, fault, ...content };
  };
  const readItem = (question: ForeignItem, topic: Topic): SourceCard => {
    const media = new Set<string>();
    const { node: _, ...fields } = linker.item(question.item, media);
    const item = readBankItem({ ...fields, id: 1 }, { file: '', owners, findAsset: (path) => path });
    const content = Array.isArray(item) ? cardContent([]) : itemContent(item);
    const fault = Array.isArray(item) ? item.map(({ problem }) => problem).join('; ') : undefined;
    const id = textOf(fields.id) ?? question.guid;
    return { question, topic, id, isIdUnique: false, hashes: hashesOf(content), media, fault, ...content };
  };
  return topics.flatMap((topic) => [
    ...topic.cards.map((card) => readCard(card, topic)),
    ...topic.items.map((item) => readItem(item, topic)),
  ]);
}
