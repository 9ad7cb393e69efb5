import type { Day } from '../core/day.ts';
import { type Answer, firstAttempts, type History } from './history.ts';
import { openMistakes } from './mistakes.ts';

export interface QuizScore {
  quiz: string;
  day: Day;
  style: string;
  /** Null until the quiz is finished. */
  title: string | null;
  /** As in the quiz itself: first tries, without a requested hint. */
  correct: number;
  total: number;
}

export interface NodeHistory {
  /** Of each question's first attempt on each day. */
  correct: number;
  total: number;
  open_mistakes: number;
  /** Oldest first. */
  quizzes: QuizScore[];
  /** What was written to the node, oldest first. */
  recorded: { day: Day; what: History['applied'][number]['what']; result: string | null; quiz: string | null }[];
}

/** Every quiz that one of these answers belongs to, oldest first. */
export function quizScores(answers: readonly Answer[], finished: History['finished']): QuizScore[] {
  const scores = new Map<string, QuizScore>();
  for (const { quiz, day, style, attempt, verdict, hinted } of answers) {
    const score = scores.get(quiz) ?? { quiz, day, style: String(style), title: null, correct: 0, total: 0 };
    scores.set(quiz, score);
    if (attempt > 1 || verdict === 'unmarked') continue;
    score.total += 1;
    if (verdict === 'correct' && hinted !== true) score.correct += 1;
  }
  for (const { quiz, title } of finished) {
    const score = scores.get(quiz);
    if (score) score.title = title;
  }
  return [...scores.values()];
}

/** Holds no prompt and no key, so it spoils no quiz. */
export function nodeHistory(history: History, id: string): NodeHistory {
  const answers = history.answers.filter(({ node }) => node === id);
  const counted = firstAttempts({ answers });
  return {
    correct: counted.filter(({ verdict }) => verdict === 'correct').length,
    total: counted.length,
    open_mistakes: openMistakes(answers).length,
    quizzes: quizScores(answers, history.finished),
    recorded: history.applied
      .filter(({ node }) => node === id)
      .map(({ on, what, result, quiz }) => ({ day: on, what, result: result ?? null, quiz: quiz ?? null })),
  };
}
