import { type Exam, planOf } from '../core/plan/plan.ts';
import { hasExamDate } from '../core/plan/scope.ts';
import { examHeading, isCharted, LOOK_NAMES, loadBars, paceLine, verdict } from '../core/plan/words.ts';
import { inlineText } from './inline-text.ts';
import { linkTo } from './link.ts';
import type { ViewInput } from './view.ts';

const EXAMS_SHOWN = 3;
const LOOKS_SHOWN = 5;
const DAYS_SHOWN = 7;

/** The plan's part of `today.md`. Without an exam ahead there is none, and nothing is played. */
export function planSection({ tree, settings, queue }: ViewInput): string[] {
  if (!hasExamDate(tree, settings)) return [];
  const plan = planOf(tree, settings, queue.today, 'glance');
  const exams = plan.exams.filter(({ days_left }) => days_left >= 0).slice(0, EXAMS_SHOWN);
  if (exams.length === 0) return [];
  const lines = (exam: Exam): string[] => {
    const heading = examHeading(exam, ({ id, title }) => inlineText(title) || inlineText(id));
    const isOpen = exam.fits === null && exam.days_left > 1 && exam.nodes > 0;
    const sentences = [paceLine(exam), isOpen ? null : verdict(exam, plan)].filter((line) => line !== null);
    const looks = exam.last_looks.slice(0, LOOKS_SHOWN).flatMap(({ id, why }) => {
      const node = tree.get(id);
      return node ? [`  - ${linkTo(node)}: ${LOOK_NAMES[why]}`] : [];
    });
    return [[`- **${heading}** (${exam.date}).`, ...sentences].join(' '), ...looks];
  };
  const chart = isCharted(plan) ? ['', '```text', ...loadBars(plan, DAYS_SHOWN), '```'] : [];
  return ['', '## Plan', ...exams.flatMap(lines), ...chart, '', '`lstack plan` has the details.'];
}
