import type { Question } from '../../core/model/question.ts';
import { slipsBetween } from '../../core/suggest.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { speaker } from '../../locales/wording.ts';
import { type AskableItem, type Attempt, liveItems, nodeOf, type QuizState } from '../proctor/state.ts';
import { withEmbeds } from '../questions/embeds.ts';
import { readingsOf } from './choice.ts';
import { readHedges } from './hedges.ts';
import { keysOf } from './mark.ts';
import { answerHash, isTyped, LONGEST_ANSWER, typedKey } from './other-cards.ts';
import { looseForm } from './same-answer.ts';

/** `form` is letter case or spacing alone. */
export type NearMiss = 'form' | 'other_card' | 'typo';

/** In a shorter key, one other letter makes another word. */
const SHORTEST_WITH_TYPO = 3;

/** What the judge and the learner should know of an answer whose key is shown, whatever the style. */
export function remarksOn(
  quiz: QuizState,
  item: AskableItem,
  attempt: Attempt,
): { near: NearMiss | null; lines: string[] } {
  const say = speaker(QUIZ_WORDS, quiz.started.language);
  const { question } = item;
  const verdict = attempt.verdict?.verdict;
  const lines: string[] = [];
  if (question.right_as_text !== undefined) lines.push(say((w) => w.unclearKey));
  else if (verdict === undefined && readingsOf(attempt.text, question.options ?? []).length > 1) {
    lines.push(say((w) => w.unclearChoice));
  }
  const given =
    quiz.conduct.confidence === 'wording' ? readHedges(attempt.text, question.answer ?? '').bare : attempt.text;
  // If the learner can retry the question, showing another accepted key would give the answer away.
  const staysOpen = quiz.conduct.retry && (verdict === 'incorrect' || verdict === 'partial');
  const others = staysOpen ? [] : (question.also_right ?? []).filter((key) => !givesAway(quiz, key));
  if (others.length > 0) lines.push(say((w) => w.alsoRight(others.map((key) => withEmbeds(key, question)))));

  const answers = nodeOf(quiz, item)?.answers ?? {};
  const near = verdict === 'correct' ? null : nearMiss(question, given, answers);
  if (near === 'other_card') {
    const prompt = answers[answerHash(given)];
    const mayName = prompt && !givesAway(quiz, prompt) && !givesAway(quiz, given);
    lines.push(say((w) => (mayName ? w.answersCard(prompt) : w.answersAnother)));
  } else if (near !== null) lines.push(say((w) => w.nearMiss[near]));
  return { near, lines };
}

function nearMiss(question: Question, given: string, answers: Readonly<Record<string, string>>): NearMiss | null {
  if (!isTyped(question) || given.length > 2 * LONGEST_ANSWER) return null;
  const typed = looseForm(given);
  if (typed === '') return null;
  const keys = keysOf(question).map(looseForm);
  if (keys.some((key) => key.replaceAll(' ', '') === typed.replaceAll(' ', ''))) return 'form';
  if (Object.hasOwn(answers, answerHash(given))) return 'other_card';
  // 1946 for 1945, or + for -, is another answer and no typo.
  const signs = (text: string): string => text.replace(/[\p{L}\p{M} ']/gu, '');
  const isTypo = (key: string): boolean =>
    key.length >= SHORTEST_WITH_TYPO && signs(key) === signs(typed) && slipsBetween(typed, key) === 1;
  return keys.some(isTypo) ? 'typo' : null;
}

/** Whether a text has the answer to a question that may yet be asked, or is a side of one. */
function givesAway(quiz: QuizState, text: string): boolean {
  const toCome = liveItems(quiz).flatMap(({ asked, question }) => (asked ? [] : (question ?? [])));
  // A word in Chinese has no spaces around it.
  const words = (of: string): string =>
    ` ${(looseForm(of).match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}])+|[^\s\p{P}]/gu) ?? []).join(' ')} `;
  const said = words(text);
  // A question with the open question's prompt is given away by the key on the screen anyway.
  return [...toCome, ...quiz.started.spares]
    .filter(({ prompt }) => prompt !== quiz.current?.question.prompt)
    .some((question) => said === words(question.prompt) || said.includes(words(typedKey(question))));
}
