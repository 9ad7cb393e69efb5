import { listAt } from '../../core/list-at.ts';
import { holderOf, wordingId } from '../../core/model/card-id.ts';
import type { IdentityEvent, Linked, Wording } from '../../core/model/event.ts';
import type { Question } from '../../core/model/question.ts';
import { textOfQuestion } from '../../identity/card-text.ts';
import type { Matchable } from '../../identity/match.ts';
import { lookalikesOf, placeOfQuestion } from '../../identity/match.ts';
import type { CardRecord } from '../../progress/card-record.ts';
import { entriesOfRecord } from '../../progress/card-record.ts';
import { fingerprintOf, wordingOf } from './identity.ts';

// What the evidence is told of a card's identity: each wording's words once, and which wordings are one card.

export function matchableOf(question: Question): Matchable {
  return { ...placeOfQuestion(question.id), text: textOfQuestion(question) };
}

export function wordingIdOf(question: Question): string {
  return wordingId(question.id, fingerprintOf(question));
}

/** `neighboursOf` gives the questions of the same file, among which each may have lookalikes. */
export function wordingsOf(
  questions: readonly Question[],
  neighboursOf: (id: string) => readonly Question[],
): Wording[] {
  const byHolder = new Map<string, Question[]>();
  for (const question of questions) listAt(byHolder, holderOf(question.id)).push(question);
  const withWords = (question: Question): Matchable & { question: Question } => ({
    ...matchableOf(question),
    question,
  });
  return [...byHolder.values()].flatMap((own) => {
    const lookalikes = lookalikesOf(own.map(withWords), neighboursOf(own[0]?.id ?? '').map(withWords));
    return own.map((question, at) =>
      wordingOf(question, lookalikes[at]?.map((other) => wordingIdOf(other.question)) ?? []),
    );
  });
}

/** Whether the evidence has logged the very words that the question has now. */
export function isLogged(question: Question, record: CardRecord | undefined): boolean {
  const words = record?.hasText ? entriesOfRecord(record).findLast((entry) => entry.kind === 'words') : undefined;
  return (
    words?.isLogged === true &&
    !words.isDeleted &&
    JSON.stringify(words.text) === JSON.stringify(textOfQuestion(question))
  );
}

/** For a change that rewords cards. Each pair is a question before and after it; `neighbours` are those of the note after. */
export function rewordingEvents(
  pairs: readonly (readonly [Question, Question])[],
  neighbours: readonly Question[],
): IdentityEvent[] {
  const isReworded = ([old, next]: readonly [Question, Question]): boolean =>
    JSON.stringify(textOfQuestion(old)) !== JSON.stringify(textOfQuestion(next));
  const relinked = pairs.filter(([old, next]) => wordingIdOf(old) !== wordingIdOf(next));
  const changed = new Set([...relinked, ...pairs.filter(isReworded)].map(([, next]) => next));
  return [
    ...relinked.map(([old, next]): Linked => ({ type: 'linked', from: wordingIdOf(old), to: wordingIdOf(next) })),
    ...wordingsOf([...changed], () => neighbours),
  ];
}
