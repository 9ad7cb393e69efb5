import { posix } from 'node:path';
import { listAt } from '../../core/list-at.ts';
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

/** What a vault holds already, by content, so that neither a move nor a new name hides it. */
export class Known {
  readonly byContent = new Map<string, ExistingQuestion>();
  /** A card's questions in their order, by its block id. */
  readonly byBlockId = new Map<string, ExistingQuestion[]>();
  readonly byMark = new Map<string, Node>();
  readonly #counts = new Map<string | null, number>();

  constructor(tree: Tree, bank: readonly Question[], syntax: CardSyntax) {
    for (const node of tree.nodes) {
      const mark = markOf(node);
      if (mark !== undefined && !this.byMark.has(mark)) this.byMark.set(mark, node);
      for (const { id, front, back } of cardsOf(node, syntax).cards) {
        const held = this.#hold(cardKey(front, back), { id: `${node.id}#${id}`, node: node.id });
        const [blockId = id] = id.split(':');
        listAt(this.byBlockId, blockId).push(held);
      }
    }
    for (const question of bank) this.#hold(itemKey(question), { id: question.id, node: question.node });
  }

  questionsIn(node: Node): number {
    return this.#counts.get(node.id) ?? 0;
  }

  #hold(key: string, held: ExistingQuestion): ExistingQuestion {
    if (!this.byContent.has(key)) this.byContent.set(key, held);
    this.#counts.set(held.node, (this.#counts.get(held.node) ?? 0) + 1);
    return held;
  }
}

export function markOf({ properties }: Node): string | undefined {
  return textOf(properties[IMPORT_MARK]);
}

export function cardKey(front: string, back: string): string {
  return `${plain(front)}\0${plain(back)}`;
}

/** A card that had to go into a bank has the key that it would have had in a node. */
export function itemKey({
  prompt,
  answer,
  options = [],
  bank,
}: Pick<Question, 'prompt' | 'answer' | 'options' | 'bank'>): string {
  const figures = bank?.assets.map(({ path }) => posix.basename(path)) ?? [];
  return cardKey([prompt, ...options, ...figures].join('\n'), answer ?? '');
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
