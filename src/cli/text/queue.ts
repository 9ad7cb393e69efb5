import type { Today } from '../../actions/look/due.ts';
import type { Home } from '../../actions/look/home.ts';
import {
  dayText,
  GLIMPSE,
  hasCards,
  hasNoNodes,
  nextToLearn,
  nextWorkDay,
  recallText,
  shareLine,
  whenText,
} from '../../actions/look/queue-words.ts';
import { counted } from '../../core/counted.ts';
import { beyondShare } from '../../core/schedule/budget.ts';
import { confidentMissesText } from '../../core/schedule/calibration-gap.ts';
import { rankText } from '../../core/schedule/frontier.ts';
import { finalReviewText, needLabel } from '../../core/schedule/queue.ts';
import { struggleText } from '../../core/schedule/struggle.ts';
import { RUN_FIX } from '../../core/way-forward.ts';
import { cardsLine, KNOWN_TOPIC } from '../../locales/cards.ts';
import { cutTable, paragraphs, type Step, stepLines, table } from './layout.ts';
import type { Paint } from './paint.ts';
import { examLine } from './plan.ts';

export function queueText(queue: Today, paint: Paint, all: boolean): string {
  const section = (heading: string, total: number, rows: string[][], most = GLIMPSE): string[] => {
    if (rows.length === 0) return [];
    const lines = cutTable(rows, all ? Infinity : most, paint, total);
    return [`${paint.bold(heading)} ${paint.dim(`(${total})`)}`, ...lines];
  };
  const row = ({ id, title }: { id: string; title: string }, ...notes: string[]): string[] => [
    paint.cyan(id),
    title,
    ...notes,
  ];
  return paragraphs(
    headline(queue, paint),
    section(
      'Due',
      queue.totals.due,
      queue.due.map((node) => row(node, ...dueNotes(node, paint))),
      Math.max(4 * GLIMPSE, queue.budget.reviews),
    ),
    failingLines(queue, paint),
    section(
      'Studied, never tested',
      queue.totals.never_tested,
      queue.never_tested.map((node) => row(node, node.since ? paint.dim(`since ${node.since}`) : '')),
    ),
    section(
      'Ready to learn',
      queue.totals.frontier,
      queue.frontier.map((node) => row(node, paint.dim(node.known ? KNOWN_TOPIC : rankText(node)))),
    ),
    section(
      'Blocked',
      queue.totals.blocked,
      queue.blocked.map((node) => {
        const needs = node.needs.map((need) => `${need.id} (${needLabel(need)})`);
        return row(node, paint.dim(`needs ${needs.join(', ')}`));
      }),
    ),
    section(
      'Coming up',
      queue.totals.coming,
      queue.coming.map((node) => row(node, paint.dim(node.on), paint.dim(node.exam ? finalReviewText(node.exam) : ''))),
    ),
    section(
      'Paused',
      queue.totals.paused,
      queue.paused.map((node) => row(node, paint.dim(node.by === node.id ? '' : `with ${node.by}`))),
    ),
    unappliedLines(queue, paint),
    repairLines(queue, paint, all),
    nextLines(queue, paint),
  );
}

/** What the bare command prints: the state in a line, then what to run. */
export function homeText({ queue, exam, openQuiz }: Home, paint: Paint): string {
  const counts: [number, string][] = [
    [queue.due.length, 'due'],
    [queue.never_tested.length, 'never tested'],
    [queue.frontier.length, 'ready to learn'],
    [queue.blocked.length, 'blocked'],
    [queue.coming.length, 'coming up'],
    [queue.paused.length, 'paused'],
    [queue.unreadable.length, 'unreadable'],
  ];
  const state = counts.flatMap(([number, what]) => (number > 0 ? [`${number} ${what}`] : [])).join(' · ');
  const steps: Step[] = [
    ...(openQuiz === null ? [] : [[paint.command('quiz'), `finish your open quiz, ${openQuiz}`] satisfies Step]),
    // On the eve the plan's list, not the budget, says what matters most.
    ...(exam && exam.days_left <= 1
      ? [[paint.command('plan'), 'see what to look at before the exam'] satisfies Step]
      : []),
    ...nextSteps(queue, paint),
    ...(hasNoNodes(queue) ? firstSteps(paint) : []),
    ...(queue.unreadable.length > 0
      ? [[paint.command('lint'), 'see what makes a node unreadable'] satisfies Step]
      : []),
    ...(state === '' ? [] : [[paint.command('due'), 'see the whole queue'] satisfies Step]),
    [paint.command('--help'), 'see every command'],
  ];
  return paragraphs(
    [...headline(queue, paint), ...(state === '' ? [] : [state]), ...(exam ? [examLine(exam, paint)] : [])],
    failingLines(queue, paint),
    unappliedLines(queue, paint),
    repairLines(queue, paint, false),
    stepLines(steps, paint),
  );
}

function firstSteps(paint: Paint): Step[] {
  return [
    [`${paint.command('import')} <path>`, 'bring in an Anki deck, a spreadsheet or a folder of notes'],
    [`${paint.command('new')} <id>`, 'make your first node'],
  ];
}

function nextSteps(queue: Today, paint: Paint): Step[] {
  const { first_review, due } = queue;
  const steps: Step[] = [];
  // With a single test and no cards, its own command says more.
  if (hasCards(queue.cards) || (queue.next_style === 'drill' && queue.budget.reviews > 1)) {
    steps.push([paint.command('review'), dayText(queue)]);
  }
  if (first_review) {
    const verb = due.some(({ id }) => id === first_review.id) ? 'review' : 'take your first test on';
    steps.push([paint.command('quiz', [first_review.id]), `${verb} ${first_review.title}`]);
  }
  const known = queue.first_known;
  if (known) steps.push([paint.command('quiz', [known.id]), `pass the test on ${known.title}, whose cards you know`]);
  const fresh = nextToLearn(queue);
  if (fresh) {
    const when = whenText(queue.test_after_study, queue.today);
    steps.push([paint.command('study', [fresh.id]), `read ${fresh.title}, and be tested from ${when}`]);
  }
  return steps;
}

function nextLines(queue: Today, paint: Paint): string[] {
  const [step] = nextSteps(queue, paint);
  if (step === undefined) return [];
  const next = table([['Next:', paint.bold(step[0])]]);
  if (queue.first_review || hasCards(queue.cards) || queue.first_known) return next;
  const when = whenText(queue.test_after_study, queue.today);
  return [...next, paint.dim(`A test counts from ${when}. If you know it already, skip the reading and quiz it now.`)];
}

function headline(queue: Today, paint: Paint): string[] {
  const title = `${paint.bold(queue.title)} ${paint.dim(`· ${queue.today}`)}`;
  return [title, plan(queue), ...beyondShare(queue.budget), cardsLine(queue.cards)].filter((line) => line !== null);
}

function plan(queue: Today): string {
  const { budget, due, cards } = queue;
  const nothing = hasCards(cards) ? 'No topic test is due.' : 'Nothing is due.';
  const share = shareLine(budget);
  if (share !== null) return share;
  if (budget.waiting > 0) return `Your ${budget.minutes} minutes are used.`;
  if (due.length > 0) return 'It is too soon for a test of what is due to count.';
  if (queue.totals.never_tested > 0) {
    const isAllToday = queue.never_tested.every(({ since }) => since === queue.today);
    const when = isAllToday ? `: it counts from ${whenText(queue.test_after_study, queue.today)}` : '';
    return `${nothing} It is too soon for a first test of what you studied${when}.`;
  }
  const next = nextWorkDay(queue);
  if (next !== null) return `${nothing} Your next review is on ${next}.`;
  if (!hasNoNodes(queue)) return nothing;
  return `There are no nodes yet. Any Markdown note that you save in ${queue.home}/ becomes one.`;
}

function dueNotes(node: Today['due'][number], paint: Paint): string[] {
  const { overdue_days, last_result, confidence, gap, confident_misses, exam, recall } = node;
  const when = overdue_days === 0 ? 'today' : paint.yellow(`${counted(overdue_days, 'day')} overdue`);
  const last = last_result === null ? '' : `last result ${last_result}`;
  const more = [recall !== null && recallText(recall), exam !== null && finalReviewText(exam)];
  const why =
    confident_misses === null
      ? `though your confidence was ${confidence}`
      : `with ${confidentMissesText(confident_misses)}`;
  const result = gap ? paint.red(`⚠ ${last}, ${why}`) : paint.dim(last);
  return [when, [result, ...more].filter(Boolean).join(' · ')];
}

function failingLines({ due }: Today, paint: Paint): string[] {
  return due
    .flatMap(({ id, keeps_failing }) => (keeps_failing ? [paint.red(`⚠ ${id} ${struggleText(keeps_failing)}.`)] : []))
    .slice(0, GLIMPSE);
}

function unappliedLines({ unapplied }: Today, paint: Paint): string[] {
  return unapplied.map(({ proposal, day, nodes }) => {
    const quiz = paint.yellow(`Your quiz of ${day} (${nodes.join(', ')}) is not in your notes yet.`);
    return `${quiz} To write it: ${paint.bold(paint.command('apply', [proposal]))}`;
  });
}

function repairLines({ repairs }: Today, paint: Paint, all: boolean): string[] {
  const shown = all ? repairs : repairs.slice(0, GLIMPSE);
  const lines = shown.map(({ message }) => paint.yellow(message));
  if (shown.length < repairs.length) lines.push(paint.dim(`… and ${repairs.length - shown.length} more`));
  if (repairs.some(({ fixable }) => fixable)) {
    lines.push(`To ${RUN_FIX.meaning}: ${paint.bold(paint.command('lint', [], ['--fix']))}`);
  }
  return lines;
}
