import { hashText } from '../../core/hash.ts';
import type { Skipped } from '../../core/model/finding.ts';
import type { Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';
import { nameKey } from '../../core/natural-order.ts';
import { readBankItem } from '../../quiz/bank/bank-item.ts';
import type { Owners } from '../../quiz/bank/owners.ts';
import type { RawItem } from '../../quiz/questions/item.ts';
import type { ForeignCard, ForeignItem, Review, Schedule } from '../deck.ts';
import { type ExpectedQuestion, facesOf, withText } from './card-text.ts';
import {
  cardKey,
  type ExistingQuestion,
  type Held,
  itemKey,
  type Known,
  keysOf,
  plain,
  withoutLabels,
} from './known.ts';
import type { Linker } from './linker.ts';
import type { Place } from './places.ts';
import { type Incoming, RESTORE, type Revisions } from './revisions.ts';

/** A card or an item that the vault lacks. Whoever writes it fills in `held`, one for each question. */
export type Entry = { size: number; held: ExistingQuestion[]; media: Set<string>; where: string } & (
  | { card: ForeignCard; blockId: string | undefined }
  | { item: RawItem }
);

interface Asked {
  held: ExistingQuestion;
  prompt: string;
  reviews: Review[];
  schedule?: Schedule;
}

interface FilterInput {
  known: Known;
  linker: Linker;
  owners: Owners;
  skipped: Skipped[];
  /** The card or item of an earlier import that has the same id. */
  twinOf: (one: Incoming) => Held | undefined;
  withheld: Revisions['withheld'];
}

/** Tells what is new from what the vault has, or the source had further up. */
export class DuplicateFilter {
  readonly asked: Asked[] = [];
  /** How many of the source's questions the vault has already. */
  had = 0;
  /** The media of those questions, which the source may have lacked before. */
  readonly hadMedia: { media: Set<string>; where: string; node: string | null }[] = [];
  readonly #input: FilterInput;
  readonly #seen = new Map<string, { held: ExistingQuestion; where: string }>();

  constructor(input: FilterInput) {
    this.#input = input;
  }

  entryOf(one: Incoming): Entry | null {
    return 'item' in one.question ? this.#item(one.question, one) : this.#card(one.question, one);
  }

  #card(foreign: ForeignCard, one: Incoming): Entry | null {
    const { known, linker, twinOf } = this.#input;
    const { where } = foreign;
    const media = new Set<string>();
    const faces = facesOf(withText(foreign, linker.textFor('', media)));
    if (faces.length === 0)
      return this.#skip(where, foreign.form === 'cloze' ? 'the cloze hides nothing' : 'a side of the card is empty');
    const found = faces.map((face) => this.#find(keysOf(face)) ?? this.#findRenamed(face));
    const twins = questionsOf(twinOf(one));
    const isNew =
      found.includes(undefined) && !(twins.length > 0 && (foreign.form === 'cloze' || !found.some(Boolean)));
    const held = faces.map((_, at): ExistingQuestion => {
      const sameText = found[at]?.held;
      const sameId = isNew ? undefined : twins[at];
      return sameText ?? sameId ?? { id: '', node: null };
    });
    faces.forEach(({ side, front }, at) => {
      const isOwn = (one: Pick<Review, 'side'>): boolean => faces.length === 1 || (one.side ?? faces[0]?.side) === side;
      const [reviews, schedule] = [foreign.reviews?.filter(isOwn) ?? [], foreign.schedules?.find(isOwn)];
      if (held[at] && (reviews.length > 0 || schedule))
        this.asked.push({ held: held[at], prompt: front, reviews, schedule });
    });
    if (found[0] && media.size > 0) this.hadMedia.push({ media, where, node: found[0].held.node });
    if (!isNew)
      return this.#leave(where, faces.length, found.includes(undefined) ? twins[0] : undefined, found[0]?.where);
    if (this.#withholds(one)) return null;
    // Of a two-way card whose one direction is there, only the other is added.
    const lacking = foreign.form === 'two-way' && found.some(Boolean) ? found.indexOf(undefined) : -1;
    const own = lacking < 0 ? held : held.slice(lacking, lacking + 1);
    faces.forEach((face, at) => {
      if (held[at] && !found[at]) this.#seen.set(cardKey(face.front, face.back), { held: held[at], where });
    });
    const card = lacking < 0 ? foreign : oneWay(foreign, lacking === 1);
    return {
      card,
      blockId: known.byBlockId.has(one.id ?? '') ? undefined : one.id,
      size: own.length,
      held: own,
      media,
      where,
    };
  }

  #item({ item: foreign, where, reviews = [] }: ForeignItem, one: Incoming): Entry | null {
    const { linker, owners, twinOf } = this.#input;
    const media = new Set<string>();
    const { id, node, ...fields } = linker.item(foreign, media);
    const item = { id: one.id ?? `q-${hashText(JSON.stringify(fields)).slice(-8)}`, ...fields };
    const question = readBankItem(item, { file: '', owners, findAsset: (path) => path });
    if (Array.isArray(question)) return this.#skip(where, question.map(({ problem }) => problem).join('; '));
    const key = itemKey(question);
    const found = this.#find([key]);
    const [twin] = found ? [] : questionsOf(twinOf(one));
    const held = found?.held ?? twin ?? { id: '', node: null };
    if (reviews.length > 0) this.asked.push({ held, prompt: question.prompt, reviews });
    if (found && media.size > 0) this.hadMedia.push({ media, where, node: held.node });
    if (found || twin) return this.#leave(where, 1, twin, found?.where);
    if (this.#withholds(one)) return null;
    this.#seen.set(key, { held, where });
    return { item, size: 1, held: [held], media, where };
  }

  #find(keys: readonly string[]): { held: ExistingQuestion; where?: string } | undefined {
    for (const key of keys) {
      const held = this.#input.known.byContent.get(key);
      const found = held ? { held } : this.#seen.get(key);
      if (found) return found;
    }
    return undefined;
  }

  #findRenamed({ front, back }: ExpectedQuestion): { held: ExistingQuestion; where?: string } | undefined {
    if (!`${front}${back}`.includes('[[')) return undefined;
    const held = this.#input.known.byContent.get(cardKey(withoutLabels(front), withoutLabels(back)));
    return held && { held };
  }

  #leave(where: string, size: number, edited: ExistingQuestion | undefined, repeated: string | undefined): null {
    if (repeated !== undefined) return this.#skip(where, `it repeats ${repeated}`);
    this.had += size;
    return edited
      ? this.#skip(where, `it was edited since an earlier import; ${edited.id} stays as it is. ${RESTORE}`)
      : null;
  }

  #withholds({ question }: Incoming): boolean {
    const why = this.#input.withheld.get(question);
    if (why !== undefined) this.#skip(question.where, why);
    return why !== undefined;
  }

  #skip(where: string, why: string): null {
    this.#input.skipped.push({ where, why });
    return null;
  }
}

function questionsOf(held: Held | undefined): ExistingQuestion[] {
  return held?.ids.map((id) => ({ id, node: held.node })) ?? [];
}

function oneWay(card: ForeignCard, reversed: boolean): ForeignCard {
  if (card.form === 'cloze') return card;
  return { ...card, form: 'one-way', ...(reversed && { front: card.back, back: card.front }) };
}

/** The places that need a new node. One whose questions the vault has elsewhere does not, unless its text is new. */
export function freshOf(
  places: readonly Place[],
  entries: ReadonlyMap<Place, Entry[]>,
  tree: Tree,
  linker: Linker,
  wasDeleted: (place: Place) => boolean,
): Set<Place> {
  const parents = new Set(places.map(({ parent }) => parent));
  const byTitle = new Map(tree.nodes.map((node) => [nameKey(node.title), node]));
  const wanted = new Set<Place | undefined>();
  for (const place of places.toReversed()) {
    if (place.existing) continue;
    const prose = proseOf(place, linker, new Set());
    const namesake = byTitle.get(nameKey(place.title));
    const isNewText = prose !== '' && !(namesake && holdsProse(namesake, prose));
    const isBare =
      place.topics.length > 0 && place.topics.every(({ cards, items }) => cards.length + items.length === 0);
    const isOnlyAName = isBare && prose === '' && !parents.has(place);
    if (wanted.has(place) || entries.get(place)?.length || ((isNewText || isOnlyAName) && !wasDeleted(place)))
      wanted.add(place).add(place.parent);
  }
  return new Set(places.filter((place) => wanted.has(place) && !place.existing));
}

export function proseOf({ topics, path }: Place, linker: Linker, media: Set<string>): string {
  const texts = topics.flatMap(({ prose }) => (prose?.trim() ? [prose.toWellFormed()] : []));
  return linker.textFor(path, media)(texts.join('\n\n'));
}

/** The learner may have written more around it. */
export function holdsProse({ text }: Node, prose: string): boolean {
  if (prose === '') return true;
  const lines = new Set(text.split('\n').map(plain));
  const isHeld = (line: string): boolean => lines.has(plain(line)) || lines.has(plain(withoutLabels(line)));
  return prose.split('\n').every((line) => line.trim() === '' || line.startsWith('#') || isHeld(line));
}
