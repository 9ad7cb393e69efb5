import { hashText } from '../../core/hash.ts';
import type { Card } from '../../core/model/card.ts';
import { lastStep } from '../../core/model/paths.ts';
import type { Question } from '../../core/model/question.ts';
import { plain } from '../../identity/plain-text.ts';
import type { Review } from '../deck.ts';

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

/** A bank item in the shape of a card, so that a card which was written to a bank still equals its source. */
export function itemContent(item: Question): CardContent {
  const { prompt, answer, options = [], bank, explanation } = item;
  const figures = bank?.assets.map(({ path }) => lastStep(path)) ?? [];
  return {
    ...cardContent([{ front: [prompt, ...options, ...figures].join('\n'), back: answer ?? '' }], explanation),
    item,
  };
}

/** Two questions with the same key are duplicates. Letter case counts: "Co" and "CO" are two cards. */
export function keyOf(front: string, back: string): string {
  return `${plain(front)}\0${plain(back)}`;
}

/** Import records keep these hashes, so their values must never change. */
export function hashesOf({ faces, keys, extra }: CardContent): { text: string; front: string } {
  return { text: hashText([...keys, plain(extra)].join('\n')), front: hashText(plain(faces[0]?.front ?? '')) };
}
