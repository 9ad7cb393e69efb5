import type { Day } from '../../core/model/day.ts';
import type { Stamp } from '../../core/model/event.ts';
import type { Node } from '../../core/model/node.ts';
import type { QuizNode } from '../../core/model/quiz-event.ts';
import type { Scheduling } from '../../core/model/settings.ts';
import { whyNotDelayed } from '../../core/schedule/scoring.ts';
import type { History } from '../../progress/history.ts';
import type { Quiz } from './state.ts';
import { firstTries } from './tally.ts';

/**
 * Why a finished quiz's test of a node does not count, or null. It was checked at the first answer, and is checked again
 * here for what happened since: another result written to the node, or its answers read while the quiz was open.
 * Reading them after the node's last answer costs nothing.
 *
 * `atStart` is the node as the quiz began, `now` as its file stands, and `since` the evidence from the quiz's start on.
 */
export function whyNotCounted(
  quiz: Quiz & { day: Day },
  { atStart, now }: { atStart: QuizNode; now: Node },
  since: History,
  scheduling: Scheduling,
): string | null {
  const atFirstAnswer = quiz.tooSoon.get(atStart.id);
  if (atFirstAnswer !== undefined) return atFirstAnswer;
  const lastAnswer = firstTries(quiz).findLast(({ answer }) => answer.node === atStart.id)?.answer.at ?? '';
  const isDuring = ({ node, at }: Stamp & { node: string | null }): boolean => node === now.id && at < lastAnswer;
  // A quiz that runs past midnight keeps its day, and so does whatever happens during it.
  const dayOf = ({ day }: Stamp): Day => (day < quiz.day ? day : quiz.day);
  const studied = since.applied.findLast((event) => event.what === 'study' && isDuring(event));
  const days = [
    ...atStart.keys_shown,
    ...since.looks.filter(isDuring).flatMap((look) => Array.from({ length: look.keys }, () => dayOf(look))),
    ...since.answers.filter((answer) => answer.quiz !== quiz.started.quiz && isDuring(answer)).map(dayOf),
  ];
  const dates = { last_studied: studied ? dayOf(studied) : null, last_tested: now.fields.last_tested };
  return whyNotDelayed(dates, quiz.day, scheduling, { days, of: atStart.stored });
}
