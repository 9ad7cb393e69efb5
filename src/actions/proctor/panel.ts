import { daysBetween } from '../../core/model/day.ts';
import { isImportedDeck } from '../../core/model/deck.ts';
import { topicsAmong } from '../../core/model/heading.ts';
import { isProven, isToLearn } from '../../core/model/node.ts';
import { readinessOf } from '../../core/plan/readiness.ts';
import { nextExamOf } from '../../core/plan/scope.ts';
import { EXAM_WORDS } from '../../locales/exam.ts';
import { speaker } from '../../locales/wording.ts';
import { cardRecallOf } from '../../quiz/questions/course.ts';
import type { Vault } from '../../vault/read/open.ts';
import { openQuestions } from '../../vault/read/questions.ts';
import { bar } from '../../views/progress/tables.ts';

/** How the next exam's topics stand, or all topics if there is no exam. */
export function progressPanel(vault: Vault): string {
  const { tree, settings, today } = vault;
  const exam = nextExamOf(tree, settings, today);
  const topics = exam?.topics ?? topicsAmong(tree).filter((node) => !isImportedDeck(tree, node));
  const proven = topics.filter(({ fields }) => isProven(fields.status)).length;
  const unstudied = topics.filter(({ fields }) => isToLearn(fields)).length;
  const sources = openQuestions(vault);
  const readiness = exam && readinessOf(sources, exam, cardRecallOf(sources), null);
  const mistakes = vault.evidence().totals.mistakes.size;
  return speaker(
    EXAM_WORDS,
    settings.language,
  )(({ panel }) =>
    [
      `**${panel.title}**\n`,
      `- ${bar(proven / (topics.length || 1))} ${panel.topics(proven, topics.length, unstudied)}`,
      `- ${panel.mistakes(mistakes)}`,
      ...(exam && readiness
        ? [`- ${panel.exam(daysBetween(today, exam.date), Math.round(100 * readiness.expected))}`]
        : []),
    ].join('\n'),
  );
}
