import { hashText } from '../../core/hash.ts';
import type { Card } from '../../core/model/card.ts';
import { lastStep } from '../../core/model/paths.ts';
import type { Question } from '../../core/model/question.ts';
import type { Review } from '../deck.ts';

const WIKILINK = /(?<!!)\[\[([^[\]|]*?)(?:\\?\|([^[\]]*))?\]\]/g;
const LINK_FOLDERS = /(?<=\]\(<?|src=["'])(?![a-z]+:)[^()\s"']*\//g;

/** One question of a card: a direction, or a gap. */
export type Face = Pick<Card, 'front' | 'back' | 'blanks'> & Pick<Review, 'side'>;

/** The words of a card or a bank item, in the source or in the vault. */
export interface CardContent {
  faces: readonly Face[];
  /** The `keyOf` each face. */
  keys: readonly string[];
  extra: string;
  item?: Question;
}

export function cardContent(faces: readonly Face[], extra = ''): CardContent {
  return { faces, keys: faces.map(({ front, back }) => keyOf(front, back)), extra };
}

/** A card that had to go into a bank has the words that it would have had in a node. */
export function itemContent(item: Question): CardContent {
  const { prompt, answer, options = [], bank, explanation } = item;
  const figures = bank?.assets.map(({ path }) => lastStep(path)) ?? [];
  return {
    ...cardContent([{ front: [prompt, ...options, ...figures].join('\n'), back: answer ?? '' }], explanation),
    item,
  };
}

/** Questions with one key are duplicates. Letter case counts: "Co" and "CO" are two cards. */
export function keyOf(front: string, back: string): string {
  return `${plain(front)}\0${plain(back)}`;
}

/** Import records keep these hashes, so their values must never change. */
export function hashesOf({ faces, keys, extra }: CardContent): { text: string; front: string } {
  return { text: hashText([...keys, plain(extra)].join('\n')), front: hashText(plain(faces[0]?.front ?? '')) };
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
