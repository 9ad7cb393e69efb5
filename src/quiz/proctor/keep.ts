import { isFreshId, keptId } from '../../core/model/card-id.ts';
import type { Question } from '../../core/model/question.ts';
import { isMiss } from '../../progress/history.ts';
import { letterOf } from '../marking/choice.ts';
import { fingerprintOf } from '../questions/identity.ts';
import type { RawItem } from '../questions/item.ts';
import { styleNamed } from '../styles/styles.ts';
import { type AskableItem, hasQuestion, liveItems, type QuizState } from './state.ts';

/** The fresh questions that a finish proposes to keep: by default the missed ones, else as the latest `--keep` said. */
export function itemsToKeep(quiz: QuizState): AskableItem[] {
  const style = styleNamed(quiz.started.style);
  const said = quiz.events.flatMap((event) => (event.type === 'remarked' && event.keep) || []).at(-1);
  const keep = said ?? (style?.keepsNoFresh ? 'none' : 'missed');
  if (keep === 'none') return [];
  const cards = style?.cards?.(quiz) ?? [];
  return liveItems(quiz)
    .filter(hasQuestion)
    .filter(({ question, attempts, parallel }) => {
      const verdict = attempts[0]?.verdict?.verdict;
      if (question.origin !== 'fresh' || verdict === undefined) return false;
      if (cards.some(({ node, front }) => node === question.node && front.includes(question.prompt))) return false;
      // A miss on a stored question in other words is already that question's mistake.
      return keep === 'all' || (isMiss(verdict) && (parallel === undefined || isFreshId(parallel)));
    });
}

/** A fresh question as a bank item that reads back the same. */
export function bankItemOf(question: Question): RawItem & { id: string } {
  const { node, type, prompt, options, right, answer, accepted, keywords, explanation, hint, form } = question;
  const [, field, guidance] = /^(\w+): (.*)$/s.exec(question.guidance ?? '') ?? [];
  return {
    id: keptId(fingerprintOf(question)),
    node: node ?? undefined,
    source: 'ai_generated',
    type,
    question: prompt,
    // With labels, an option that is itself a letter, or begins like a label, cannot be misread.
    options: options?.map((option, place) => `${letterOf(place)}) ${option}`),
    answer: right?.map((place) => `${letterOf(place)})`) ?? answer,
    acceptable_answers: accepted,
    keywords,
    explanation,
    hint,
    form,
    ...(field && { [field]: guidance }),
  };
}
