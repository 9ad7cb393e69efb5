import type { Card, Typed } from '../../core/model/card.ts';

const TYPED_COMMENT = /<!--\s*typed(?::\s*(forward|reverse))?\s*-->/i;

/** What a line's `<!--typed-->` comment says. Null without one. */
export function typedIn(line: string): Typed | null {
  const match = TYPED_COMMENT.exec(line);
  const direction = match?.[1]?.toLowerCase();
  return direction === 'forward' || direction === 'reverse' ? direction : match && 'all';
}

/** A line end and the comment, which is indented as a tags comment is. Empty if nothing is typed. */
export function typedLine(typed: Typed | undefined): string {
  return typed === undefined ? '' : `\n <!--typed${typed === 'all' ? '' : `: ${typed}`}-->`;
}

/** Whether the question at this place in its card is typed. Forward is the first place. */
export function isTypedAt(typed: Typed | undefined, place: number): boolean {
  return typed === 'all' || typed === (place === 0 ? 'forward' : 'reverse');
}

/** Which of a written card's questions are typed. */
export function typedOf(questions: readonly Pick<Card, 'isTyped'>[]): Typed | undefined {
  if (!questions.some(({ isTyped }) => isTyped)) return undefined;
  if (questions.every(({ isTyped }) => isTyped)) return 'all';
  return questions[0]?.isTyped ? 'forward' : 'reverse';
}
