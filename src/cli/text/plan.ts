import type { ExamPlan, GoalPlan } from '../../actions/look/plan.ts';
import type { Exam } from '../../core/plan/plan.ts';
import {
  assumption,
  examHeading,
  gapsOf,
  isCharted,
  LOOK_NAMES,
  loadBars,
  scopeLine,
  stepAdvice,
} from '../../locales/plan.ts';
import { cutTable, paragraphs, statusText } from './layout.ts';
import type { Paint } from './paint.ts';

const ROWS_SHOWN = 8;
const STEPS_SHOWN = 30;

export function examsText(plan: ExamPlan, paint: Paint, all: boolean): string {
  const { exams, advice, schedule } = plan;
  const most = all ? Infinity : ROWS_SHOWN;
  const blocks = exams.flatMap((exam) => {
    const heading = `${paint.bold(examHeading(exam, ({ title }) => title))} ${paint.dim(`· ${exam.date}`)}`;
    const gaps = gapsOf(exam).map(({ name, nodes }) => [
      `${paint.yellow(name)} ${paint.dim(`(${nodes.length})`)}`,
      ...cutTable(
        nodes.map(({ id, title }) => [paint.cyan(id), title]),
        most,
        paint,
      ),
    ]);
    const looks = exam.last_looks.map(({ id, title, why, minutes }) => [
      paint.cyan(id),
      title,
      `${minutes} min`,
      paint.dim(LOOK_NAMES[why]),
    ]);
    const [first] = exam.last_looks;
    const next =
      first && paint.command(first.why === 'unread' ? 'study' : first.why === 'failed' ? 'show' : 'quiz', [first.id]);
    const summary = exam.summary.map((line) => withCommands(line, paint));
    return [
      [heading, ...(exam.nodes > 0 ? [scopeLine(exam)] : []), ...summary],
      ...gaps,
      cutTable(looks, most, paint),
      next ? [`Next: ${paint.bold(next)}`] : [],
    ];
  });
  const chart = [
    `${paint.bold('Your next sessions')} ${paint.dim(`· ${schedule.sessions_per_week} a week, of ${schedule.minutes_per_session} minutes`)}`,
    ...loadBars(plan, plan.load.length, most).map(
      (line) => `  ${line.replace(/█+/, paint.cyan).replace(/░+/, paint.dim)}`,
    ),
    paint.dim(assumption(plan)),
  ];
  return paragraphs(...blocks, advice === null ? [] : [withCommands(advice, paint)], isCharted(plan) ? chart : []);
}

export function goalText({ goal }: GoalPlan, paint: Paint, all: boolean): string {
  const steps = goal.steps.map((step, place) => [
    paint.dim(`${place + 1}.`),
    paint.cyan(step.id),
    step.title,
    statusText(step.status, step.coverage, paint),
    step.next === 'learn' || step.next === 'test' ? stepAdvice(step) : paint.dim(stepAdvice(step)),
  ]);
  const obstacles = goal.obstacles.map((line) => [paint.yellow(line)]);
  const ready = goal.steps.find(({ next }) => next === 'learn' || next === 'test');
  const pause = goal.steps.find(({ paused_by }) => paused_by !== null)?.paused_by;
  const next = ready
    ? paint.command(ready.next === 'learn' ? 'study' : 'quiz', [ready.id])
    : pause && paint.command('resume', [pause]);
  return paragraphs(
    [paint.bold(`The path to ${goal.title}`), goal.summary],
    cutTable(steps, all ? Infinity : STEPS_SHOWN, paint),
    cutTable(obstacles, all ? Infinity : ROWS_SHOWN, paint),
    next ? [`Next: ${paint.bold(next)}`] : [],
  );
}

/** The nearest exam, for the bare command. */
export function examLine(exam: Exam, paint: Paint): string {
  const heading = examHeading(exam, ({ title }) => title);
  const command = paint.cyan(`\`${paint.command('plan')}\``);
  if (exam.days_left <= 1) return `${paint.yellow(heading)}. ${command} says what to do now.`;
  if (exam.fits === false) return `${heading}: ${paint.yellow('not all of it fits')}. ${command} says what would.`;
  return `${heading}${exam.fits ? ': it fits your budget' : ''}. ${command} has the details.`;
}

function withCommands(line: string, paint: Paint): string {
  return line.replace(/`([^`]+)`/g, (command) => paint.cyan(command));
}
