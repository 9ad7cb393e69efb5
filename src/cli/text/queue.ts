import type { Today } from '../../actions/look/due.ts';
import type { Home } from '../../actions/look/home.ts';
import { GLIMPSE, hasNoNodes, recallText, whenText } from '../../actions/look/queue-words.ts';
import { counted, someOf } from '../../core/counted.ts';
import type { Step as DayStep } from '../../core/schedule/account.ts';
import { confidentMissesText } from '../../core/schedule/calibration-gap.ts';
import { rankText } from '../../core/schedule/frontier.ts';
import { finalReviewText, needLabel } from '../../core/schedule/queue.ts';
import { struggleText } from '../../core/schedule/struggle.ts';
import { RUN_FIX } from '../../core/way-forward.ts';
import { KNOWN_TOPIC } from '../../locales/cards.ts';
import { dayHeading, dayRemarks, sectionText, stepText } from '../../locales/day.ts';
import { cutTable, paragraphs, type Step, stepLines, table } from './layout.ts';
import type { Paint } from './paint.ts';
import { examLine } from './plan.ts';
import { commandFor } from './step.ts';

const TOPICS_NAMED = 4;

export function queueText(queue: Today, paint: Paint, all: boolean): string {
  const section = (heading: string, total: number, rows: string[][], most = GLIMPSE): string[] => {
    if (rows.length === 0) return [];
    const lines = cutTable(rows, all ? Infinity : most, paint, total);
    return [`${paint.bold(heading)} ${paint.dim(`(${total})`)}`, ...lines];
  };
  const row = ({ id, title, assumed }: { id: string; title: string; assumed?: true }, ...notes: string[]): string[] => [
    paint.cyan(id),
    assumed ? `${title} ${paint.dim('(assumed)')}` : title,
    ...notes,
  ];
  return paragraphs(
    headline(queue, paint),
    section(
      'Due for a test',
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
    ...daySteps(queue, paint),
    ...(hasNoNodes(queue) ? firstSteps(paint) : []),
    ...(queue.unreadable.length > 0
      ? [[paint.command('lint'), 'see what makes a topic unreadable'] satisfies Step]
      : []),
    ...(state === '' ? [] : [[paint.command('due'), 'see the whole queue'] satisfies Step]),
    [paint.command('--help'), 'see every command'],
  ];
  return paragraphs(
    headline(queue, paint),
    [...(state === '' ? [] : [`Topics: ${state}`]), ...(exam ? [examLine(exam, paint)] : [])],
    failingLines(queue, paint),
    unappliedLines(queue, paint),
    repairLines(queue, paint, false),
    stepLines(steps, paint),
  );
}

function firstSteps(paint: Paint): Step[] {
  return [
    [`${paint.command('import')} <path>`, 'bring in an Anki deck, a spreadsheet or a folder of notes'],
    [`${paint.command('new')} <id>`, 'make your first topic'],
  ];
}

/** The next step, then those of the day's other sections. Once the day is done, the step for going on. */
function daySteps({ day }: Today, paint: Paint): Step[] {
  const steps = new Set([day.next ?? day.extra, ...day.sections.map(({ step }) => step)]);
  const meaning = (step: DayStep): string => `${step === day.extra ? 'to do more, ' : ''}${stepText(step)}`;
  return [...steps].filter((step) => step !== null).map((step) => [paint.command(...commandFor(step)), meaning(step)]);
}

function nextLines({ day: { next }, test_after_study, today }: Today, paint: Paint): string[] {
  if (next === null) return [];
  const line = table([['Next:', paint.bold(paint.command(...commandFor(next)))]]);
  if (next.action !== 'learn') return line;
  const when = whenText(test_after_study, today);
  return [...line, paint.dim(`A test counts from ${when}. If you know it already, skip the reading and quiz it now.`)];
}

function headline(queue: Today, paint: Paint): string[] {
  const { day } = queue;
  const title = `${paint.bold(queue.title)} ${paint.dim(`· ${queue.today}`)}`;
  if (hasNoNodes(queue) && day.sections.length === 0) {
    return [title, `There are no topics yet. Any Markdown note that you save in ${queue.home}/ becomes one.`];
  }
  const rows = day.sections.map((section) => [
    `${String(section.minutes).padStart(String(day.minutes).length)} min`,
    sectionText(section),
    paint.dim(
      section.kind === 'cards'
        ? ''
        : someOf(
            section.topics.map((topic) => topic.title),
            TOPICS_NAMED,
          ),
    ),
  ]);
  return [title, `${dayHeading(day)}${rows.length > 0 ? ':' : '.'}`, ...table(rows, '  '), ...dayRemarks(day)];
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
    const quiz = paint.yellow(
      `Your quiz of ${day} (${nodes.join(', ') || "the agent's questions"}) is not in your notes yet.`,
    );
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
