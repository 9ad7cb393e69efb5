import { DOJO_WORDS } from '../../../locales/dojo.ts';
import { speaker } from '../../../locales/wording.ts';
import { type Answer, isMiss } from '../../../progress/history.ts';
import { afterAnswer, BELT_ACCURACY_PERCENT, GATES, nextBelt, type Standing, XP } from '../../../progress/standing.ts';
import { type AskableItem, nodeOf, type Quiz } from '../../state.ts';
import type { Remarks } from '../../style.ts';
import { isBeginner } from './format.ts';
import { type Memo, memoOf } from './memo.ts';
import type { Message } from './round.ts';

export function remark(quiz: Quiz, item: AskableItem, answer: Answer): Remarks {
  const memo = memoOf(quiz);
  if (memo === undefined) return { lines: [] };
  const say = speaker(DOJO_WORDS, quiz.started.language);
  const before = memo.standing;
  const correct = answer.verdict === 'correct';
  const repeated = answer.day === memo.day && memo.answered.includes(answer.question);
  const after = repeated ? before : afterAnswer(before, { node: answer.node, correct });
  const analogy = isMiss(answer.verdict) && isBeginner(before.belt);
  const { xp, belt, answer_streak } = after;
  const lesson: Message[] = isMiss(answer.verdict) ? onMiss(quiz, item, memo) : [];
  if (correct && memo.review) lesson.push((w) => w.closed);
  if (!memo.gamification) {
    return { lines: [...lesson.map(say), say((w) => w.streak(answer_streak))], details: { analogy, answer_streak } };
  }

  const promoted = belt === before.belt ? null : belt;
  const next = nextBelt(after);
  const game: Message[] = [
    (w) => {
      const toward = next === null ? w.atTop(xp) : w.toward(xp, GATES[next.belt].xp, next.belt);
      return `${repeated ? w.noXp : w.earned(xp - before.xp)} ${toward} ${w.streak(answer_streak)}`;
    },
    ...gatesMissing(after),
  ];
  if (promoted !== null) game.unshift((w) => w.promoted(promoted, XP.belt));
  return {
    lines: [...lesson, ...game].map(say),
    details: { analogy, answer_streak, xp, xp_earned: xp - before.xp, belt, next_belt: next, promoted },
  };
}

function onMiss(quiz: Quiz, item: AskableItem, { agent, standing }: Memo): Message[] {
  const path = nodeOf(quiz, item)?.path;
  const messages: Message[] = [];
  if (!agent && item.question.explanation === undefined && path !== undefined) messages.push((w) => w.readAgain(path));
  if (!agent && isBeginner(standing.belt)) messages.push((w) => w.findAnalogy);
  return [...messages, (w) => w.comesBack];
}

function gatesMissing(standing: Standing): Message[] {
  const next = nextBelt(standing);
  if (next === null || next.xp_needed > 0) return [];
  // Rounded down, so that 59.6% never reads as the 60% that it lacks.
  const percent = Math.floor((standing.correct * 100) / Math.max(1, standing.total));
  const messages: Message[] = [];
  if (next.concepts_needed > 0) messages.push((w) => w.lacksConcepts(next.belt, next.concepts_needed));
  if (!next.accuracy_met) messages.push((w) => w.lacksAccuracy(next.belt, percent, BELT_ACCURACY_PERCENT));
  return messages;
}
