import { commandLine } from '../actions/command-line.ts';
import type { ExamPlan, GoalPlan } from '../actions/plan.ts';
import type { Exam } from '../core/plan/plan.ts';
import {
  ASSUMPTION,
  examHeading,
  gapsOf,
  isCharted,
  LOOK_NAMES,
  loadBars,
  scopeLine,
  stepAdvice,
} from '../core/plan/words.ts';
import { paintStatus, paragraphs, table } from './layout.ts';
import type { Paint } from './shell.ts';

const ROWS_SHOWN = 8;
const STEPS_SHOWN = 30;

export function examsText(plan: ExamPlan, paint: Paint, all: boolean): string {
  const { exams, advice, schedule } = plan;
  const blocks = exams.flatMap((exam) => {
    const heading = `${paint.bold(examHeading(exam, ({ title }) => title))} ${paint.dim(`· ${exam.date}`)}`;
    const gaps = gapsOf(exam).map(({ name, nodes }) => [
      `${paint.yellow(name)} ${paint.dim(`(${nodes.length})`)}`,
      ...cut(nodes, all ? Infinity : ROWS_SHOWN, paint, ({ id, title }) => [paint.cyan(id), title]),
    ]);
    const looks = cut(exam.last_looks, all ? Infinity : ROWS_SHOWN, paint, ({ id, title, why, minutes }) => [
      paint.cyan(id),
      title,
      `${minutes} min`,
      paint.dim(LOOK_NAMES[why]),
    ]);
    const [first] = exam.last_looks;
    const next = first && commandLine(first.why === 'unread' || first.why === 'failed' ? 'show' : 'quiz', first.id);
    const summary = exam.summary.map((line) => withCommands(line, paint));
    return [
      [heading, ...(exam.nodes > 0 ? [scopeLine(exam)] : []), ...summary],
      ...gaps,
      looks,
      next ? [`Next: ${paint.bold(next)}`] : [],
    ];
  });
  const chart = [
    `${paint.bold('Your next sessions')} ${paint.dim(`· ${schedule.sessions_per_week} a week, of ${schedule.minutes_per_session} minutes`)}`,
    ...loadBars(plan).map((line) => `  ${line.replace(/█+/, paint.cyan).replace(/░+/, paint.dim)}`),
    paint.dim(ASSUMPTION),
  ];
  return paragraphs(...blocks, advice === null ? [] : [withCommands(advice, paint)], isCharted(plan) ? chart : []);
}

export function goalText({ goal }: GoalPlan, paint: Paint, all: boolean): string {
  const steps = cut(goal.steps, all ? Infinity : STEPS_SHOWN, paint, (step, place) => [
    paint.dim(`${place + 1}.`),
    paint.cyan(step.id),
    step.title,
    paintStatus(step.status, paint),
    step.next === 'learn' || step.next === 'test' ? stepAdvice(step) : paint.dim(stepAdvice(step)),
  ]);
  const ready = goal.steps.find(({ next }) => next === 'learn' || next === 'test');
  const pause = goal.steps.find(({ paused_by }) => paused_by !== null)?.paused_by;
  const next = ready
    ? commandLine(ready.next === 'learn' ? 'show' : 'quiz', ready.id)
    : pause && commandLine('resume', pause);
  return paragraphs(
    [paint.bold(`The path to ${goal.title}`), goal.summary],
    steps,
    cut(goal.obstacles, all ? Infinity : ROWS_SHOWN, paint, (line) => [paint.yellow(line)]),
    next ? [`Next: ${paint.bold(next)}`] : [],
  );
}

/** The nearest exam, for the bare command. */
export function examLine(exam: Exam, paint: Paint): string {
  const heading = examHeading(exam, ({ title }) => title);
  const command = paint.cyan('`lstack plan`');
  if (exam.days_left <= 1) return `${paint.yellow(heading)}. ${command} says what to do now.`;
  if (exam.fits === false) return `${heading}: ${paint.yellow('not all of it fits')}. ${command} says what would.`;
  return `${heading}${exam.fits ? ': it fits your budget' : ''}. ${command} has the details.`;
}

function cut<Item>(
  items: readonly Item[],
  most: number,
  paint: Paint,
  row: (item: Item, place: number) => string[],
): string[] {
  const shown = items.length <= most + 1 ? items : items.slice(0, most);
  const rest = items.length - shown.length;
  return [...table(shown.map(row), '  '), ...(rest > 0 ? [paint.dim(`  and ${rest} more; --all shows them`)] : [])];
}

function withCommands(line: string, paint: Paint): string {
  return line.replace(/`([^`]+)`/g, (command) => paint.cyan(command));
}
