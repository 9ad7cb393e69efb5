import { commandLine } from '../core/command-line.ts';
import { counted, someOf } from '../core/counted.ts';
import { addDays, type Day } from '../core/model/day.ts';
import { STATUSES } from '../core/model/node.ts';
import { GAPS, type Gap, LONGEST_DAY } from '../core/plan/cover.ts';
import type { Goal, Step } from '../core/plan/goal.ts';
import type { Exam, Plan } from '../core/plan/plan.ts';
import type { PlayedDay } from '../core/plan/play.ts';
import type { Estimate } from '../core/plan/readiness.ts';
import { FINAL_REVIEW_DAYS } from '../core/schedule/queue.ts';

// The plan's sentences, the same behind every door. Backticks mark commands, and a door adds the learner's own text.

const BAR_WIDTH = 18;
const BRANCHES_NAMED = 3;
const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

const GAP_NAMES: Readonly<Record<Gap, string>> = {
  blocked: 'Blocked by a cycle, or a paused or missing prerequisite',
  not_started: 'Not started in time',
  not_proven: 'Started, but not proven in time',
  no_final_review: `Proven, but not tested in the last ${FINAL_REVIEW_DAYS} days`,
};

export const LOOK_NAMES: Readonly<Record<Exam['last_looks'][number]['why'], string>> = {
  failed: 'failed last time: reread it, then quiz',
  untested: 'never tested: quiz it',
  unread: 'not started: read it',
  oldest: 'passed before: a quick quiz',
};

export function assumption({ pass_rate, load }: Plan): string {
  if (load.every(({ topics }) => topics.length === 0)) return 'The plan has you do every session. Leave some slack.';
  if (pass_rate === 1) return 'You have failed no test yet, so the plan has you pass them all. Leave some slack.';
  return `The plan has you pass ${percent(pass_rate)} of your tests, about as you have so far.`;
}

/** "Exam in 12 days", with the branches that it is on, as `name` writes them. */
export function examHeading(exam: Exam, name: (branch: Exam['branches'][number]) => string): string {
  const { days_left: days, branches } = exam;
  const on = exam.of_vault ? '' : ` on ${someOf(branches.map(name), BRANCHES_NAMED)}`;
  if (days < 0) return `The exam${on} was ${days === -1 ? 'yesterday' : `${-days} days ago`}`;
  return `Exam${on} ${['today', 'tomorrow'][days] ?? `in ${days} days`}`;
}

export function scopeLine({ nodes, status_counts, paused }: Exam): string {
  const counts = STATUSES.flatMap((status) => (status_counts[status] > 0 ? `${status_counts[status]} ${status}` : []));
  return `${counted(nodes, 'topic')}: ${counts.join(', ')}.${paused > 0 ? ` Left out: ${paused} paused.` : ''}`;
}

/** Where the exam stands, in a sentence or two. */
export function verdict(exam: Exam, { schedule }: Plan): string {
  const { days_left, nodes, not_covered, cards } = exam;
  if (days_left < 0) return 'It no longer shapes your queue.';
  if (nodes === 0 && cards === null)
    return exam.paused > 0 ? 'All its topics are paused.' : 'No topic is in its scope.';
  if (nodes === 0 && days_left === 0) return 'Good luck.';
  if (nodes === 0 && days_left === 1) {
    const unseen = cards?.unseen ? `You have not seen ${cards.unseen} of its cards. ` : '';
    return `${unseen}Review today's cards, and stop in time for a night of sleep.`;
  }
  if (days_left <= 1 && exam.last_looks.length === 0) return 'You passed every topic today. Rest now.';
  if (days_left === 0) return 'If you have time before it, look over these, from the top. Good luck.';
  if (days_left === 1) return 'Tonight, work down this list as far as you get. Stop in time for a night of sleep.';
  const budget = `your ${schedule.sessions_per_week} × ${schedule.minutes_per_session} minutes a week`;
  if (exam.fits === null) return `It is too far off, or too large, to tell whether it fits ${budget}.`;
  if (exam.fits && nodes === 0) return `It fits ${budget}. In the last week each card comes once more, as time allows.`;
  if (exam.fits) return `It fits ${budget}, with the tests and a final one for each topic.`;
  const unmet = cards?.not_met ? [`${counted(cards.not_met, 'card')} will not be met in time`] : [];
  if (unmet.length > 0 && not_covered.length === 0)
    return `It does not fit: ${exam.played ? '' : 'at least '}${unmet[0]}.`;
  if (!exam.played) return `It does not fit ${budget}: it takes over ${duration(exam.least_minutes)}.`;
  const unlearnt = not_covered.filter(({ why }) => why !== 'no_final_review').length;
  const stale = not_covered.length - unlearnt;
  const gaps = [
    ...(unlearnt > 0 ? [`${unlearnt} of ${counted(nodes, 'topic')} will not be covered`] : []),
    ...(stale > 0 ? [`${unlearnt > 0 ? `${stale} more` : counted(stale, 'topic')} will miss a final test`] : []),
    ...unmet,
  ];
  return unmet.length === 0 && not_covered.every(({ why }) => why === 'blocked')
    ? `${counted(unlearnt, 'topic')} cannot be reached. The rest fits ${budget}.`
    : `It does not fit ${budget}: ${gaps.join(', and ')}.`;
}

export function paceLine(exam: Exam): string | null {
  return [topicPace(exam), cardPace(exam)].filter(Boolean).join(' ') || null;
}

function cardPace({ cards, days_left, sessions_left }: Exam): string | null {
  if (!cards?.unseen || days_left <= 1) return null;
  const days = `on ${counted(sessions_left, 'day')} of study`;
  return `It takes ${counted(cards.new_per_day, 'new card')} a day, ${days}, to meet the ${cards.unseen} that you have not seen.`;
}

function topicPace({ to_start, new_per_week, days_left, sessions_left, status_counts }: Exam): string | null {
  if (days_left <= 1 || to_start === 0) return null;
  const outside = to_start - status_counts.new;
  const all = `${to_start}${outside > 0 ? ` (with ${counted(outside, 'prerequisite')} from outside)` : ''}`;
  const sessions = counted(sessions_left, 'session');
  if (new_per_week === to_start) return `You have ${sessions} left, and ${all} to start.`;
  return `It takes ${counted(new_per_week, 'new topic')} a week to start the ${all} that are left. You have ${sessions} left.`;
}

export function readinessLines({ readiness, days_left }: Exam): string[] {
  if (readiness === null) return [];
  const { with_plan, answers, cards_seen, unstudied, best_gains } = readiness;
  const about = ({ expected, low, high }: Estimate): string =>
    `about ${percent(expected)} (${percent(low)} to ${percent(high)})`;
  const gains = with_plan && percent(with_plan.expected) !== percent(readiness.expected);
  const onTheDay = gains
    ? `If you follow the plan, ${about(with_plan)} on the day`
    : 'Following the plan keeps that from fading';
  const planned = with_plan && days_left > 1 ? ` ${onTheDay}.` : '';
  const unknown = unstudied > 0 ? ` It counts ${counted(unstudied, 'unstudied topic')} as unknown.` : '';
  const basis = `That rests on ${answers > 0 ? `${counted(answers, 'quiz answer')} and ` : ''}your memory of ${counted(cards_seen, 'card')}.${unknown}`;
  return [
    `Today you would get ${about(readiness)} of questions like your own right.${planned}`,
    `${basis} It does not predict your mark: the exam will ask other questions.`,
    ...(best_gains.length > 0 && days_left > 1
      ? [`An hour gains most on: ${best_gains.map(({ title }) => title.replaceAll('`', '')).join(', ')}.`]
      : []),
  ];
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** The page has forms for these changes, and so wants no `commands`. */
export function neededLine(plan: Plan, commands = true): string | null {
  const limits = plan.needed_new_cards.map(({ node, new_cards_per_day: limit }) => {
    const command =
      node === null
        ? `lstack set --settings schedule.new_cards_per_day=${limit}`
        : commandLine('set', [node, `new_cards_per_day=${limit}`]);
    return `Raise the new cards a day ${node === null ? '' : `of ${node} `}to ${limit}${commands ? `: \`${command}\`` : ''}.`;
  });
  const forVault = plan.needed_new_cards.find(({ node }) => node === null)?.new_cards_per_day ?? 0;
  const forExams = Math.max(...plan.exams.map(({ cards }) => cards?.new_per_day ?? 0));
  const why = forVault > forExams && 'Your other cards take their turns within that number.';
  return [...limits, why, budgetLine(plan, commands)].filter(Boolean).join(' ') || null;
}

function budgetLine({ needed, needed_new_cards, schedule, exams }: Plan, commands: boolean): string | null {
  if (needed === null) return null;
  const narrow = `Pause what matters least${commands ? ' with `lstack pause <topic>`' : ''}, so that the time goes to the rest.`;
  if (needed === 'unknown') return `The plan is too large to work out a budget that covers it. ${narrow}`;
  if (needed === 'impossible') {
    const why = 'there is too much, or a chain of prerequisites is longer than the days left';
    return `Not even ${LONGEST_DAY / 60} hours every day would cover it all: ${why}. ${narrow}`;
  }
  const { sessions_per_week: sessions, minutes_per_session: minutes } = needed;
  const isSame = sessions === schedule.sessions_per_week && minutes === schedule.minutes_per_session;
  if (isSame) return 'Your sessions have time for that.';
  const days = sessions === schedule.sessions_per_week ? '' : ` schedule.sessions_per_week=${sessions}`;
  const command = `lstack set --settings${days} schedule.minutes_per_session=${minutes}`;
  const all = exams.some(({ not_covered }) => not_covered.some(({ why }) => why === 'blocked'));
  return `${needed_new_cards.length > 0 ? 'Then ' : ''}${sessions} × ${minutes} minutes a week would cover ${all ? 'all that is not blocked' : 'it all'}${commands ? `: \`${command}\`` : ''}. Or pause what matters least.`;
}

export function gapsOf({ not_covered, days_left }: Exam): { name: string; nodes: Exam['not_covered'] }[] {
  if (days_left <= 1) return [];
  const groups = GAPS.map((gap) => ({ name: GAP_NAMES[gap], nodes: not_covered.filter(({ why }) => why === gap) }));
  return groups.filter(({ nodes }) => nodes.length > 0);
}

/** On the eve of an exam and on its day, the list of last looks takes the chart's place. */
export function isCharted({ load, exams }: Plan): boolean {
  return load.some(({ minutes }) => minutes > 0) && !exams.some(({ last_looks }) => last_looks.length > 0);
}

export function workOf({ session, extra, reviews, new: fresh, cards, waiting }: PlayedDay): string {
  const work = [
    ...(reviews > 0 ? [counted(reviews, 'test')] : []),
    ...(cards > 0 ? [counted(cards, 'card')] : []),
    ...(fresh > 0 ? [counted(fresh, 'new topic')] : []),
  ];
  const asides = [
    ...(extra && work.length > 0 ? ['an extra day'] : []),
    ...(waiting > 0 ? [`${counted(waiting, 'test')} waiting`] : []),
  ];
  return `${work.join(', ') || (session ? 'free' : 'day off')}${asides.length > 0 ? ` (${asides.join('; ')})` : ''}`;
}

/** As in "learn Heaps; test Stacks, Queues". */
export function topicsOf({ topics }: PlayedDay, most: number): string {
  const lists = (['learn', 'test'] as const).flatMap((kind) => {
    const titles = topics.filter(({ work }) => work === kind).map(({ title }) => title);
    return titles.length === 0 ? [] : `${kind} ${someOf(titles, most)}`;
  });
  return lists.join('; ');
}

/** A line for each session and exam in the first `days` days, with up to `named` topics of each kind under it. A full bar is one session's minutes. */
export function loadBars({ load, schedule, exams }: Plan, days = load.length, named = 0): string[] {
  const full = Math.max(1, schedule.minutes_per_session, ...load.map(({ minutes }) => minutes));
  const labelOf = (day: Day): string => `${WEEKDAYS[new Date(day).getUTCDay()]} ${day.slice(5)}`;
  const examOn = (day: Day): string[] => (exams.some(({ date }) => date === day) ? [`${labelOf(day)}  Exam`] : []);
  const lines = load.slice(0, days).flatMap((played) => {
    const bar = '█'.repeat(Math.round((BAR_WIDTH * played.minutes) / full)).padEnd(BAR_WIDTH, '░');
    return [
      ...examOn(played.day),
      ...(played.session
        ? [`${labelOf(played.day)}  ${bar} ${String(played.minutes).padStart(3)} min  ${workOf(played)}`]
        : []),
      ...(named > 0 && played.topics.length > 0 ? [`           ${topicsOf(played, named)}`] : []),
    ];
  });
  const last = load[days - 1];
  return last ? [...lines, ...examOn(addDays(last.day, 1))] : lines;
}

export function goalLine({ steps, minutes, weeks, takes_longer, deck }: Goal): string {
  if (steps.length === 0 && deck)
    return 'It is a deck, so it has no topics to prove. Its cards come in `lstack review`.';
  if (steps.length === 0) return 'You have proven it, so nothing is left on the way.';
  const work = `${counted(steps.length, 'topic')} to prove: about ${duration(minutes)} of study and first tests.`;
  if (weeks === 0) return work;
  const time = takes_longer ? `more than ${counted(weeks, 'week')}` : `about ${counted(weeks, 'week')}`;
  return `${work} At your budget, with your other tests and cards, that is ${time} if you put it first.`;
}

export function stepAdvice({ next, needs }: Step): string {
  const wait = `after ${someOf(needs, BRANCHES_NAMED)}`;
  const test_later = 'test it another day: today would not count';
  return { learn: 'learn it now', test: 'test it now', test_later, wait, resume: 'paused: resume it' }[next];
}

/** What must be mended first. These sentences hold ids. */
export function obstacles({ missing, cycles, steps }: Goal): string[] {
  const pauses = new Set(steps.flatMap(({ paused_by }) => paused_by ?? []));
  return [
    ...cycles.map((cycle) => {
      const shown = cycle.length > 8 ? [...cycle.slice(0, 6), `${cycle.length - 6} more`] : cycle;
      return `A cycle: ${[...shown, cycle[0]].join(' → ')}. Each needs the next, so remove one of these prerequisites.`;
    }),
    ...missing.map(({ id, status, needed_by }) =>
      status === 'unknown'
        ? `${needed_by} needs ${id}, which is no topic. Create it, or remove the prerequisite.`
        : `${needed_by} needs ${id}, which cannot be read. Correct its file.`,
    ),
    ...[...pauses].map((id) => `${id} is paused, and the path waits until you resume it.`),
  ];
}

function duration(minutes: number): string {
  return minutes < 120 ? `${minutes} minutes` : `${Math.round(minutes / 60)} hours`;
}
