import { posix } from 'node:path';
import type { Card } from '../../core/model/card.ts';
import { IMPORT_MARK, type Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import type { Tree } from '../../core/model/tree.ts';
import { cardsOf } from '../../markdown/cards/cards.ts';
import type { CardSyntax } from '../../markdown/cards/syntax.ts';
import { textOf } from '../../quiz/questions/item.ts';

export const MARK_STEP = ' / ';

/** A question's id, and its node's. */
export interface ExistingQuestion {
  id: string;
  node: string | null;
}

const WIKILINK = /(?<!!)\[\[([^[\]|]*?)(?:\\?\|([^[\]]*))?\]\]/g;
const LINK_FOLDERS = /(?<=\]\(<?|src=["'])(?![a-z]+:)[^()\s"']*\//g;

/** The words of a card or item. */
export interface Worded {
  faces: readonly Pick<Card, 'front' | 'back' | 'blanks'>[];
  extra: string;
}

/** A card as it is written in the vault, or a bank item. */
export interface Held extends Worded {
  /** Of its questions. */
  ids: string[];
  /** Its block id, or the id that its source gave the item. */
  id: string | undefined;
  node: string | null;
  /** Of the topic that its node was imported as. */
  mark: string | undefined;
  /** Its place among the written cards of a node, or in a bank. */
  at: { node: Node; place: number } | { file: string; id: string };
}

export const PART = / \/ \(part \d+\)$/;
const MINTED_ITEM_ID = /^(?:q|card)-[\da-z]{8}$/;

/** What a vault holds already, by content, so that neither a move nor a new name hides it. */
export class Known {
  readonly all: Held[] = [];
  readonly byContent = new Map<string, ExistingQuestion>();
  readonly byBlockId = new Map<string, Held>();
  readonly byMark = new Map<string, Node>();
  readonly #holders = new Map<string, Held>();
  readonly #counts = new Map<string | null, number>();

  constructor(tree: Tree, bank: readonly Question[], syntax: CardSyntax) {
    const topicOf = (node: Node | null | undefined): string | undefined =>
      node ? markOf(node)?.replace(PART, '') : undefined;
    for (const node of tree.nodes) {
      const mark = markOf(node);
      if (mark !== undefined && !this.byMark.has(mark)) this.byMark.set(mark, node);
      const { cards, written } = cardsOf(node, syntax);
      const asked = new Set(cards);
      written.forEach(({ cards: faces, blockId }, place) => {
        if (!faces.some((face) => asked.has(face))) return;
        const ids = faces.map(({ id }) => `${node.id}#${id}`);
        const words = { faces, extra: faces[0]?.extra ?? '' };
        this.#hold({
          ...words,
          ids,
          id: blockId ?? undefined,
          node: node.id,
          mark: topicOf(node),
          at: { node, place },
        });
      });
    }
    for (const question of bank) {
      const { file = '', id = '' } = question.bank ?? {};
      const { node } = question;
      const own = MINTED_ITEM_ID.test(id) ? undefined : id;
      this.#hold({
        ...wordedItem(question),
        ids: [question.id],
        id: own,
        node,
        mark: topicOf(tree.get(node ?? '')),
        at: { file, id },
      });
    }
  }

  questionsIn(node: Node): number {
    return this.#counts.get(node.id) ?? 0;
  }

  /** The card or item that asks the first of these questions, if the vault has them all. */
  holderOf({ faces }: Worded): Held | undefined {
    const holders = faces.map((face) =>
      keysOf(face)
        .map((key) => this.#holders.get(key))
        .find(Boolean),
    );
    return holders.includes(undefined) ? undefined : holders[0];
  }

  /** These words are about to stand under these ids. */
  reword({ faces }: Worded, ids: readonly string[], node: string | null): void {
    faces.forEach(({ front, back }, at) => void this.byContent.set(cardKey(front, back), { id: ids[at] ?? '', node }));
  }

  #hold(held: Held): void {
    const { faces, ids, id, node, at } = held;
    this.all.push(held);
    // A card that had to go into a bank has its block id in its id there.
    const blockId = 'node' in at ? id : /^card-(.+)$/.exec(id ?? '')?.[1];
    if (blockId !== undefined && !this.byBlockId.has(blockId)) this.byBlockId.set(blockId, held);
    faces.forEach(({ front, back }, place) => {
      const key = cardKey(front, back);
      if (this.#holders.has(key)) return;
      this.#holders.set(key, held);
      this.byContent.set(key, { id: ids[place] ?? '', node });
    });
    this.#counts.set(node, (this.#counts.get(node) ?? 0) + faces.length);
  }
}

/** As a card, and as the item that it becomes when it cannot be one. */
export function keysOf({ front, back, blanks }: Worded['faces'][number]): string[] {
  return [cardKey(front, back), ...(blanks ? [cardKey(front, blanks.join(', '))] : [])];
}

export function markOf({ properties }: Node): string | undefined {
  return textOf(properties[IMPORT_MARK]);
}

export function cardKey(front: string, back: string): string {
  return `${plain(front)}\0${plain(back)}`;
}

/** A card that had to go into a bank has the words that it would have had in a node. */
export function wordedItem({ prompt, answer, options = [], bank, explanation }: Question): Worded {
  const figures = bank?.assets.map(({ path }) => posix.basename(path)) ?? [];
  return {
    faces: [{ front: [prompt, ...options, ...figures].join('\n'), back: answer ?? '' }],
    extra: explanation ?? '',
  };
}

export function itemKey(question: Question): string {
  return wordedItem(question).faces.flatMap(keysOf).join();
}

/** As a link reads once `move` has renamed its target. */
export function withoutLabels(markdown: string): string {
  return markdown.replace(WIKILINK, '[[$1]]');
}

/** Without what an editor, a move or an import changes: spacing, the Unicode form, and where links lead. */
export function plain(markdown: string): string {
  return markdown
    .replace(WIKILINK, (_, target: string, label?: string) => label ?? target)
    .replace(LINK_FOLDERS, '')
    .replace(/(?<=\S)\s+/g, ' ')
    .trim()
    .normalize();
}
