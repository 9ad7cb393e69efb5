import { someOf } from '../core/counted.ts';
import { isAssumed, type Node } from '../core/model/node.ts';
import { labelOfNode } from '../core/model/status.ts';
import { type Exam, planOf } from '../core/plan/plan.ts';
import { hasExamDate } from '../core/plan/scope.ts';
import { type Topic, topicsIn } from '../core/schedule/account.ts';
import { type Rank, rankText } from '../core/schedule/frontier.ts';
import { type Due, finalReviewText, type Need, needLabel, type Queue } from '../core/schedule/queue.ts';
import { type Struggle, struggleText } from '../core/schedule/struggle.ts';
import { KNOWN_TOPIC } from '../locales/cards.ts';
import { dayHeading, dayRemarks, sectionText } from '../locales/day.ts';
import { examHeading, isCharted, LOOK_NAMES, loadBars, paceLine, verdict } from '../locales/plan.ts';
import { addressOf, inlineText, linkTo, literalText } from './text.ts';
import { unreadableSection } from './unreadable.ts';
import { type View, type ViewInput, viewOfLines } from './view.ts';

const COMING_SHOWN = 10;
const SHOWN = 25;
const TOPICS_NAMED = 6;

export const today: View = viewOfLines('today', render);

function render(source: ViewInput): string[] {
  const { queue, struggles, account } = source;
  const { known } = source.course.facts();
  const { home } = source.settings.layout;
  const due = (entry: Due, position: number): string => dueLine(entry, position, struggles?.get(entry.node), home);
  const neverTested = ({ node, since }: Queue['neverTested'][number]): string =>
    `- ${linkTo(node, home)} (${labelOfNode(source.tree, node)}${since === null ? '' : ` since ${since}`})`;
  const frontier = ([node, rank]: [Node, Rank]): string =>
    [`- ${linkTo(node, home)}`, known.has(node.id) ? KNOWN_TOPIC : rankText(rank)].filter(Boolean).join(' — ');
  const blocked = ({ node, needs }: Queue['blocked'][number]): string =>
    `- ${linkTo(node, home)} ← needs ${needs.map(needText).join(', ')}`;
  const paused = ({ node }: Queue['paused'][number]): string => `- ${linkTo(node, home)}`;
  const coming = queue.coming
    .slice(0, COMING_SHOWN)
    .map(({ node, on, exam }) =>
      [`- ${on}: ${linkTo(node, home)}`, isAssumed(node.fields) && 'assumed', exam && finalReviewText(exam)]
        .filter(Boolean)
        .join(' — '),
    );
  const later = queue.coming.length - coming.length;
  return [
    `# Today — ${queue.today}`,
    ...accountLines(source),
    ...planSection(source),
    ...section('Due', queue.due, due, undefined, Math.max(SHOWN, topicsIn(account, 'tests', 'agent_tests').length)),
    ...section('Never tested', queue.neverTested, neverTested),
    ...section('Frontier', [...queue.ranks], frontier, 'New topics that you are ready for.'),
    ...section('Blocked', queue.blocked, blocked, 'New topics with a prerequisite that has not reached reviewing.'),
    ...(coming.length > 0 ? ['', `## Coming up (${queue.coming.length})`, ...coming] : []),
    ...(later > 0 ? [`- and ${later} more`] : []),
    ...(queue.paused.length > 0
      ? section('Paused', queue.paused, paused, 'Out of the queue until `lstack resume`.')
      : []),
    ...unreadableSection(queue.unreadable, home),
  ];
}

function accountLines({ account, tree, settings }: ViewInput): string[] {
  const link = ({ id }: Topic): string => linkTo(tree.find(id), settings.layout.home);
  const rows = account.sections.map((part) => {
    const topics = part.kind === 'cards' ? '' : `: ${someOf(part.topics.map(link), TOPICS_NAMED)}`;
    return `- ${sectionText(part)}, ${part.minutes} min${topics}`;
  });
  const remarks = dayRemarks(account);
  return [
    `${dayHeading(account)}${rows.length > 0 ? ':' : '.'}`,
    ...(rows.length > 0 ? ['', ...rows] : []),
    ...(remarks.length > 0 ? ['', remarks.join(' ')] : []),
  ];
}

function section<Entry>(
  name: string,
  items: readonly Entry[],
  line: (entry: Entry, position: number) => string,
  meaning?: string,
  most = SHOWN,
): string[] {
  const heading = ['', `## ${name} (${items.length})`];
  if (items.length === 0) return [...heading, '- none'];
  const rest = items.length > most ? ['', `And ${items.length - most} more: \`lstack due --all\` lists them.`] : [];
  return heading.concat(meaning === undefined ? [] : [meaning, ''], items.slice(0, most).map(line), rest);
}

function dueLine(
  { node, overdueDays, gap, exam, recall }: Due,
  position: number,
  struggle: Struggle | undefined,
  home: string,
): string {
  const { confidence, last_result, hint_count } = node.fields;
  const facts = [overdueDays > 0 ? `overdue ${overdueDays}d` : 'due today'];
  if (isAssumed(node.fields)) facts.push('assumed');
  if (gap) facts.push(`⚠ conf ${confidence} vs last ${last_result}`);
  if (!gap && confidence !== null) facts.push(`conf ${confidence}`);
  if (!gap && last_result !== null) facts.push(`last ${last_result}`);
  if (hint_count > 0) facts.push(`hints ${hint_count}`);
  if (recall !== null) facts.push(`recall ${Math.round(100 * recall)}%`);
  if (exam !== null) facts.push(finalReviewText(exam));
  if (struggle) facts.push(`⚠ ${literalText(struggleText(struggle))}`);
  const title = inlineText(node.title) || inlineText(node.id);
  return `${position + 1}. **${title}** — ${facts.join(' · ')} · [open](${addressOf(node.path, home)})`;
}

function needText(need: Need): string {
  return `${literalText(need.id)} (${needLabel(need)})`;
}

const EXAMS_SHOWN = 3;
const LOOKS_SHOWN = 5;
const DAYS_SHOWN = 7;

/** The plan's part of `today.md`. Without an exam ahead there is none, and nothing is played. */
function planSection({ tree, settings, course }: ViewInput): string[] {
  if (!hasExamDate(tree, settings)) return [];
  const plan = planOf(course, 'glance');
  const exams = plan.exams.filter(({ days_left }) => days_left >= 0).slice(0, EXAMS_SHOWN);
  if (exams.length === 0) return [];
  const lines = (exam: Exam): string[] => {
    const heading = examHeading(exam, ({ id, title }) => inlineText(title) || inlineText(id));
    const isOpen = exam.fits === null && exam.days_left > 1 && (exam.nodes > 0 || exam.cards !== null);
    const sentences = [paceLine(exam), isOpen ? null : verdict(exam, plan)].filter((line) => line !== null);
    const looks = exam.last_looks.slice(0, LOOKS_SHOWN).flatMap(({ id, why }) => {
      const node = tree.get(id);
      return node ? [`  - ${linkTo(node, settings.layout.home)}: ${LOOK_NAMES[why]}`] : [];
    });
    return [[`- **${heading}** (${exam.date}).`, ...sentences].join(' '), ...looks];
  };
  const chart = isCharted(plan) ? ['', '```text', ...loadBars(plan, DAYS_SHOWN), '```'] : [];
  return ['', '## Plan', ...exams.flatMap(lines), ...chart, '', '`lstack plan` has the details.'];
}
