import { commandLine } from '../actions/command-line.ts';
import type { Today } from '../actions/due.ts';
import { count, paragraphs, table } from './layout.ts';
import type { Paint } from './shell.ts';

/** Of the lists that are not today's work, this many rows are shown. */
const GLIMPSE = 5;

export function queueText(queue: Today, paint: Paint, all: boolean): string {
  const section = (heading: string, rows: string[][], most = GLIMPSE): string[] => {
    if (rows.length === 0) return [];
    const shown = all || rows.length <= most + 1 ? rows : rows.slice(0, most);
    const rest = rows.length - shown.length;
    const more = rest > 0 ? [paint.dim(`  and ${rest} more; --all shows them`)] : [];
    return [`${paint.bold(heading)} ${paint.dim(`(${rows.length})`)}`, ...table(shown, '  '), ...more];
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
      queue.due.map((node) => row(node, ...dueNotes(node, paint))),
      Math.max(4 * GLIMPSE, queue.budget.reviews),
    ),
    section(
      'Studied, never tested',
      queue.never_tested.map((node) => row(node, node.since ? paint.dim(`since ${node.since}`) : '')),
    ),
    section(
      'Ready to learn',
      queue.frontier.map((node) => row(node)),
    ),
    section(
      'Blocked',
      queue.blocked.map((node) => {
        const needs = node.needs.map(({ id, status }) => `${id} (${status})`);
        return row(node, paint.dim(`needs ${needs.join(', ')}`));
      }),
    ),
    section(
      'Coming up',
      queue.coming.map((node) => row(node, paint.dim(node.on))),
    ),
    unappliedLines(queue, paint),
    table(
      nextSteps(queue)
        .slice(0, 1)
        .map(([command]) => ['Next:', paint.bold(command)]),
    ),
  );
}

/** What the bare command prints: the state in a line, then what to run. */
export function homeText(queue: Today, paint: Paint): string {
  const counts: [number, string][] = [
    [queue.due.length, 'due'],
    [queue.never_tested.length, 'never tested'],
    [queue.frontier.length, 'ready to learn'],
    [queue.blocked.length, 'blocked'],
    [queue.coming.length, 'coming up'],
    [queue.unreadable.length, 'unreadable'],
  ];
  const state = counts.flatMap(([number, what]) => (number > 0 ? [`${number} ${what}`] : [])).join(' · ');
  const steps: Step[] = [
    ...nextSteps(queue),
    ...(queue.unreadable.length > 0 ? [['lstack lint', 'see what makes a node unreadable'] satisfies Step] : []),
    ...(state === '' ? [] : [['lstack due', 'see the whole queue'] satisfies Step]),
    ['lstack --help', 'see every command'],
  ];
  return paragraphs([...headline(queue, paint), ...(state === '' ? [] : [state])], unappliedLines(queue, paint), [
    paint.bold('Next'),
    ...table(
      steps.map(([command, meaning]) => [paint.cyan(command), meaning]),
      '  ',
    ),
  ]);
}

type Step = [command: string, meaning: string];

function nextSteps({ due, never_tested, frontier }: Today): Step[] {
  const steps: Step[] = [];
  if (due[0]) steps.push([commandLine('quiz', due[0].id), `review ${due[0].title}`]);
  if (never_tested[0]) {
    steps.push([commandLine('quiz', never_tested[0].id), `take your first test on ${never_tested[0].title}`]);
  }
  if (frontier[0]) steps.push([commandLine('show', frontier[0].id), `start on ${frontier[0].title}`]);
  return steps;
}

function headline(queue: Today, paint: Paint): string[] {
  return [`${paint.bold(queue.title)} ${paint.dim(`· ${queue.today}`)}`, plan(queue)];
}

function plan({ budget, due, never_tested, frontier, blocked, coming, unreadable }: Today): string {
  const work = [
    ...(budget.reviews > 0 ? [count(budget.reviews, 'review')] : []),
    ...(budget.new > 0 ? [count(budget.new, 'new node')] : []),
  ];
  if (work.length > 0) return `Your ${budget.minutes} minutes have room for ${work.join(' and ')}.`;
  if (due.length > 0) return `Your ${budget.minutes} minutes are short for a whole review, so do what fits.`;
  if (coming[0]) return `Nothing is due. Your next review is on ${coming[0].on}.`;
  if (never_tested.length + frontier.length + blocked.length + unreadable.length > 0) return 'Nothing is due.';
  return 'There are no nodes yet. Any Markdown note that you save in kb/ becomes one.';
}

function dueNotes({ overdue_days, last_result, confidence, gap }: Today['due'][number], paint: Paint): string[] {
  const when = overdue_days === 0 ? 'today' : paint.yellow(`${count(overdue_days, 'day')} overdue`);
  const last = last_result === null ? '' : `last result ${last_result}`;
  return [when, gap ? paint.red(`⚠ ${last}, though your confidence was ${confidence}`) : paint.dim(last)];
}

function unappliedLines({ unapplied }: Today, paint: Paint): string[] {
  return unapplied.map(({ proposal, day, nodes }) => {
    const quiz = paint.yellow(`Your quiz of ${day} (${nodes.join(', ')}) is not in your notes yet.`);
    return `${quiz} To write it: ${paint.bold(commandLine('apply', proposal))}`;
  });
}
