import { addDays, type Day } from '../../../core/model/day.ts';
import { passes } from '../../../core/model/result.ts';
import { UNIT_WORDS } from '../../../locales/unit.ts';
import { speaker } from '../../../locales/wording.ts';
import type { QuizState } from '../../proctor/state.ts';
import { firstTries, type NodeTally, scoreOf } from '../../proctor/tally.ts';
import type { Remarks } from '../style.ts';
import { DUE_FOR_REVIEW, type Memo, memoOf } from './memo.ts';
import {
  BAR_PERCENT,
  bonusOf,
  hasPassed,
  isComplete,
  missesOf,
  type Outcome,
  outcomesOf,
  reachesBar,
} from './outcomes.ts';

type Words = typeof UNIT_WORDS.en;
type Message = (words: Words) => string;

/** Percentage points within which a prediction was a good one. */
const CLOSE = 10;
/** Characters of a question that remind the learner of it. */
const REMINDER = 70;
const RETEACH =
  'Re-teach this now, in a representation that the question did not use: a picture, a table or a worked case.';

export function debriefUnit(quiz: QuizState, tallies: readonly NodeTally[]): Remarks {
  const memo = memoOf(quiz);
  const score = scoreOf(quiz);
  if (memo === null || score.total === 0) return { lines: [] };
  const say = speaker(UNIT_WORDS, quiz.started.language);
  // Rounded down, so that a score under the bar never shows as the bar.
  const percent = Math.floor((score.correct * 100) / score.total);
  const prediction = quiz.prediction ?? null;
  const predicted = prediction === null ? null : Math.round(prediction * 100);
  const outcomes = outcomesOf(quiz);
  const misses = missesOf(outcomes);
  const slips = outcomes.filter(({ verdict }) => verdict === 'slip').map(({ number }) => number);
  const weak = tallies
    .filter((tally) => !reachesBar(tally) && misses.some(({ node }) => node === tally.node.id))
    .sort((a, b) => a.correct / a.total - b.correct / b.total || b.total - a.total);
  const passed = hasPassed(quiz);
  const can = tallies.flatMap((tally) => {
    const known = memo.nodes.find(({ id, own }) => own && id === tally.node.id);
    const shown = passed && known && tally.correct * 2 > tally.total;
    return shown ? [{ node: known.id, title: tally.node.title, level: known.level }] : [];
  });
  const worst = reachesBar(score) ? undefined : misses[0];
  const retelling = memo.nodes.find(({ id }) => id === worst?.node)?.retelling ?? '';
  const xp = memo.gamification ? bonusOf(quiz) : 0;
  const note = quiz.note?.replace(/\s+/g, ' ').trim() || say(noteOn(percent, predicted, outcomes));
  const advice = adviceFor(quiz, memo, weak);

  const lines = [
    predicted === null
      ? say((w) =>
          listed(
            w.itemByItem(percent),
            outcomes.map((one) => w.outcome(one.number, one.node_title, one.sure, resultOf(one, w))),
          ),
        )
      : say((w) => w.besidePrediction(percent, predicted)),
    misses.length > 0 &&
      say((w) =>
        listed(
          w.misses,
          misses.map((miss) => w.miss(miss.number, reminderOf(miss), miss.sure === true, miss.cause)),
        ),
      ),
    slips.length > 0 && say((w) => w.slips(slips)),
    weak.length > 0 &&
      say((w) => w.weak(weak.map(({ node, correct, total }) => `${node.title} (${correct}/${total})`))),
    note,
    passed &&
      say((w) =>
        listed(
          w.passed(BAR_PERCENT, can.length > 0),
          can.map(({ level, title }) => w.can[level](title)),
        ),
      ),
    xp > 0 && say((w) => w.bonus(xp)),
    !isComplete(quiz) && say((w) => w.unfinished(BAR_PERCENT)),
    !reachesBar(score) && say((w) => w.belowBar(BAR_PERCENT)),
    worst && say((w) => w.worst(worst.number, worst.node_title)),
    worst && [worst.prompt, `→ ${worst.key}`, worst.explanation].filter(Boolean).join('\n'),
    worst && retelling !== '' && `${say((w) => w.anotherWay)}\n\n${retelling}`,
    say(adviceIn(advice)),
  ].filter((line) => typeof line === 'string');
  const details = {
    passed,
    percent,
    prediction,
    outcomes: outcomes.map(({ number, node, verdict, confidence }) => ({ number, node, verdict, confidence })),
    misses,
    weak_nodes: weak.map(({ node }) => node.id),
    note,
    can_now: can,
    ...(memo.gamification && { bonus_xp: xp }),
    reteach: worst ? { ...worst, how: RETEACH } : null,
    advice,
  };
  return { lines, details, advised: true };
}

function listed(heading: string, entries: readonly string[]): string {
  return [heading, ...entries.map((entry) => `- ${entry}`)].join('\n');
}

function resultOf({ verdict, hinted }: Outcome, words: Words): string {
  return words.results[verdict === 'correct' && hinted ? 'hinted' : verdict];
}

function reminderOf({ prompt }: Outcome): string {
  const [first = ''] = prompt.split('\n').filter((line) => line.trim() !== '' && !/^\s*(?:```|~~~)/.test(line));
  const letters = [...first.trim()];
  return letters.length > REMINDER ? `${letters.slice(0, REMINDER - 1).join('')}…` : letters.join('');
}

function noteOn(percent: number, predicted: number | null, outcomes: readonly Outcome[]): Message {
  const count = (sure: boolean, right: boolean): number =>
    outcomes.filter((one) => one.sure === sure && one.verdict !== 'slip' && (one.verdict === 'correct') === right)
      .length;
  const overconfidence =
    predicted === null ? ((count(true, false) - count(false, true)) * 100) / outcomes.length : predicted - percent;
  if (overconfidence > CLOSE) return (w) => w.overconfident;
  if (overconfidence < -CLOSE) return (w) => w.underconfident;
  return predicted === null && count(true, false) > 0 ? (w) => w.mixed : (w) => w.calibrated;
}

function adviceIn(advice: Advice): Message {
  if (advice.kind === 'review') return (w) => w.review;
  if (advice.kind === 'requiz') return (w) => w.requiz(advice.on);
  return (w) => (advice.kind === 'remediation' ? w.remediation(advice.title) : w.onward(advice.title));
}

type Advice =
  | { kind: 'review' }
  | { kind: 'remediation' | 'next_branch'; node: string; title: string }
  | { kind: 'requiz'; on: Day };

const DAYS_TO_REQUIZ = 3;
const DAYS_TO_REQUIZ_A_PASS = 16;

/** The one next step. `weak` comes weakest first. */
function adviceFor(quiz: QuizState, memo: Memo, weak: readonly NodeTally[]): Advice {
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
