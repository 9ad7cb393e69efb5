import * as z from 'zod/mini';
import type { Question } from '../../../core/model/question.ts';
import type { Language } from '../../../core/model/settings.ts';
import { EXAM_WORDS } from '../../../locales/exam.ts';
import { speaker } from '../../../locales/wording.ts';
import { type Answer, isMiss } from '../../../progress/history.ts';
import { letterOf, readChoice } from '../../marking/choice.ts';
import { keywordsIn, markByRule } from '../../marking/mark.ts';
import { type AskableItem, liveItems, nodeOf, type QuizState } from '../../proctor/state.ts';
import { firstTries } from '../../proctor/tally.ts';
import { withEmbeds } from '../../questions/embeds.ts';
import { provenanceOf } from '../../questions/provenance.ts';
import type { Remarks } from '../style.ts';
import { scopeWords } from './scope.ts';

type Words = typeof EXAM_WORDS.en;

/** After this many misses in a row, the learner is offered choices other than trying again. */
const MISSES_FOR_CHOICES = 2;

export function remark(quiz: QuizState, item: AskableItem, answer: Answer): Remarks {
  const say = speaker(EXAM_WORDS, quiz.started.language);
  const { question } = item;
  const { verdict, attempt } = answer;
  const staysOpen = verdict === 'incorrect' || verdict === 'partial';
  const offersChoices = staysOpen && attempt >= MISSES_FOR_CHOICES;
  const lines = [
    verdict === 'unmarked' && say((w) => w.unmarked),
    staysOpen && say((w) => w.gap(gapOf(item, answer, w))),
    explanationOf(question, quiz.started.language),
    question.type === 'diagram' && verdict !== 'unmarked' && say((w) => w.conventionWins),
    staysOpen && !offersChoices && say((w) => w.hint(question.hint ?? pointerFor(quiz, item, w))),
    offersChoices && say((w) => w.choices),
    verdict === 'skipped' && say((w) => w.archived),
    verdict === 'correct' && attempt > 1 && say((w) => w.rightLater),
  ].filter((line) => line !== false);
  return { lines, details: { choices: offersChoices ? ['hint', 'skip', 'continue'] : [] } };
}

/** The judge's own words where there are any, else what a rule can tell. */
function gapOf({ question, attempts }: AskableItem, { feedback, verdict }: Answer, { gaps }: Words): string {
  if (feedback) return feedback;
  const given = attempts.at(-1)?.text ?? '';
  const { options = [], right = [], keywords = [], truth } = question;
  const byRule = markByRule(question, given);
  if (truth !== undefined && byRule !== null) return byRule === 'correct' ? gaps.reason : gaps.truth(!truth);
  if (byRule === 'incorrect') {
    const wrong = (readChoice(given, options) ?? []).filter((place) => !right.includes(place));
    const named = wrong.map((place) => `${letterOf(place)}. ${options[place]}`);
    return named.length === 0 ? gaps.tooFewOptions : gaps.option(named);
  }
  const { missing } = keywordsIn(given, keywords);
  if (missing.length > 0) return gaps.keywords(missing);
  return verdict === 'partial' ? gaps.partial : gaps.other;
}

/** An AI answer has its title, with the label and the warning, even when no explanation is stored. */
function explanationOf(question: Question, language: Language): string | false {
  const { explanation, answer } = question;
  const labelled = answer === null ? null : provenanceOf(question, language).explanation_title;
  if (explanation === undefined) return labelled ?? false;
  return `${labelled ?? speaker(EXAM_WORDS, language)((w) => w.explanation)}\n\n${withEmbeds(explanation, question)}`;
}

/** For an item with no hint of its own: where to look, from what the bank says of it. */
function pointerFor(quiz: QuizState, item: AskableItem, { pointers }: Words): string {
  const { bank, options } = item.question;
  if (bank !== undefined && bank.knowledge_points.length > 0) return pointers.ideas(bank.knowledge_points);
  if (options !== undefined) return pointers.options;
  const node = nodeOf(quiz, item);
  return node === undefined ? pointers.definitions : pointers.node(node.title);
}

const overrideSchema = z.object({ used: z.array(z.string()), saved: z.array(z.string()) });

export function debrief(quiz: QuizState): Remarks {
  const say = speaker(EXAM_WORDS, quiz.started.language);
  const live = liveItems(quiz);
  const missed = firstTries(quiz).filter(({ answer }) => isMiss(answer.verdict));
  const names = missed.map(({ item }) => ({ number: live.indexOf(item) + 1, id: item.question.bank?.id ?? '' }));
  const uncounted = live.filter(({ attempts }) => attempts[0]?.verdict?.verdict === 'unmarked').length;
  const override = overrideSchema.safeParse(quiz.started.memo.override).data;
  return {
    lines: [
      names.length > 0 && say((w) => w.missed(names)),
      uncounted > 0 && say((w) => w.uncounted(uncounted)),
    ].filter((line) => line !== false),
    details: { missed: names.map(({ id }) => id), uncounted },
    keep_scope: override && {
      question: say((w) => w.keepScope(w.types(override.used), w.types(override.saved))),
      source_type: scopeWords(override.used),
    },
  };
}
