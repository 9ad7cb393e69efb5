import { addDays, type Day } from '../../../core/day.ts';
import { passes } from '../../../core/result.ts';
import type { Quiz } from '../../state.ts';
import { firstTries, type NodeTally, scoreOf } from '../../tally.ts';
import { hasPassed } from './bar.ts';
import { DUE_FOR_REVIEW, type Memo } from './memo.ts';

export type Advice =
  | { kind: 'review' }
  | { kind: 'remediation' | 'next_branch'; node: string; title: string }
  | { kind: 'requiz'; on: Day };

const DAYS_TO_REQUIZ = 3;
const DAYS_TO_REQUIZ_A_PASS = 16;

/** The one next step. `weak` comes weakest first. */
export function adviceFor(quiz: Quiz, memo: Memo, weak: readonly NodeTally[]): Advice {
  const cleared = firstTries(quiz).flatMap(({ item, answer }) => (answer.verdict === 'correct' ? [item.parallel] : []));
  if (memo.due.filter((id) => !cleared.includes(id)).length >= DUE_FOR_REVIEW) return { kind: 'review' };
  const passed = hasPassed(quiz);
  if (passed && memo.onward) return { kind: 'next_branch', node: memo.onward.id, title: memo.onward.title };
  const { correct, total } = scoreOf(quiz);
  const weakest = weak[0]?.node;
  if (!passed && weakest && !passes(`${correct}/${total}`, memo.pass_threshold)) {
    return { kind: 'remediation', node: weakest.id, title: weakest.title };
  }
  const days = Math.max(passed ? DAYS_TO_REQUIZ_A_PASS : DAYS_TO_REQUIZ, memo.delayed_min_days);
  return { kind: 'requiz', on: addDays(quiz.day ?? quiz.started.day, days) };
}
