import { plainAnswer, plainQuestion } from '../../actions/look/plain-side.ts';
import type { show } from '../../actions/look/show.ts';
import { counted } from '../../core/counted.ts';
import { statusLabel } from '../../core/model/status.ts';
import { struggleText } from '../../core/schedule/struggle.ts';
import { cardTrouble } from '../../locales/cards.ts';
import type { Standing } from '../../quiz/questions/standing.ts';
import { paragraphs, type Step, statusText, stepLines, table } from './layout.ts';
import type { Paint } from './paint.ts';

type Shown = ReturnType<typeof show> & { costs_test?: boolean };

const LATEST_SHOWN = 10;
/** Code is matched only to be kept: a comment in it can look like a heading. */
const CODE_OR_EMPTY_SECTION = /^(`{3,}|~{3,})[\s\S]*?^\1|^## .*(?:\n\s*(?=^## )|\s*(?![\s\S]))/gm;
const COST_OF_LOOKING = 'You have seen its answers, so a test today will not count toward its status.';
const RECORDED = { test: 'test', study: 'studied', hint: 'took a hint', 'give-up': 'gave up' } as const;

export function nodeText(node: Shown, paint: Paint): string {
  const facts: [string, string | null][] = [
    ['Status', `${statusText(statusLabel(node), node.coverage, paint)} ${paint.dim(`(${node.kind})`)}`],
    ['Placed', node.placed === true ? 'yes' : node.placed],
    ['Paused', pauseText(node, paint)],
    ['Topic', node.is_topic ? null : 'not yet: it becomes one when you confirm a quiz, study it or give it a card'],
    ['Keeps failing', node.keeps_failing && paint.red(struggleText(node.keeps_failing))],
    ['Next test', node.next_review],
    ['Exam', node.exam],
    ['FSRS', memory(node)],
    ['Last test', lastTest(node)],
    ['Last studied', node.last_studied],
    ['Confidence', node.confidence === null ? null : `${node.confidence} of 4`],
    ['Warning', node.gap ? paint.red('in the last test you felt sure and were wrong') : null],
    ['Hints', node.hint_count === 0 ? null : String(node.hint_count)],
    ['Needs', node.prereqs.join(', ')],
    ['Part of', node.parent],
    ['Holds', node.children.join(', ')],
    ['Sources', node.sources.join('; ')],
  ];
  return paragraphs(
    [`${paint.bold(node.title)} ${paint.dim(`· ${node.is_folder ? `${node.id}/` : node.path}`)}`],
    table(facts.flatMap(([name, value]) => (value ? [[paint.dim(name), value]] : []))),
    historyLines(node, paint),
    proseLines(node, paint),
    cardLines(node, paint),
    bankLines(node, paint),
    node.costs_test ? [paint.yellow(COST_OF_LOOKING)] : [],
    stepLines(stepsAfterReading(node, paint), paint),
  );
}

/** Reading alone would leave a node new for ever. */
function stepsAfterReading(
  { id, status, heading, deck, assumed, children, cards, bank, paused_by, costs_test }: Shown,
  paint: Paint,
): Step[] {
  if (paused_by !== null) return [];
  if (deck) return [[paint.command('review', [id]), 'review its cards']];
  if (heading) return [[paint.command('plan', [id]), 'see what is left to learn in its branch']];
  if (cards?.length === 0 && bank?.length === 0) {
    const [child] = children;
    const add: Step = [paint.command('add', [id], ['--cards', 'Question::Answer']), 'give it cards to be quizzed on'];
    if (child === undefined) return [add];
    return [
      [paint.command('plan', [id]), 'see what is left to learn in its branch'],
      add,
      [paint.command('pause', [id], ['--alone']), 'or keep just this topic out of the queue'],
    ];
  }
  const quiz = paint.command('quiz', [id]);
  if (status !== 'new' || assumed)
    return [[quiz, costs_test ? 'practise now, or test yourself on a later day' : 'test yourself']];
  const study: Step = [paint.command('study', [id]), 'say that you have read it, and be tested on a later day'];
  return costs_test ? [study] : [study, [quiz, 'or, if you knew it before, prove that now']];
}

/** What there is to read in a node, for `study`. */
export function materialText(node: Shown, paint: Paint): string {
  const hasQuestions = Boolean(node.cards?.length || node.bank?.length);
  const add = paint.command('add', [node.id], ['--cards', 'Question::Answer']);
  return paragraphs(
    [`${paint.bold(node.title)} ${paint.dim(`· ${node.path}`)}`],
    proseLines(node, paint),
    hasQuestions ? cardLines(node, paint) : [`It has no cards to be quizzed on. To add one: ${paint.bold(add)}`],
    bankLines(node, paint),
  );
}

function proseLines(node: Shown, paint: Paint): string[] {
  const prose = node.prose
    .trim()
    .replace(/^# .*\s*/, '')
    .replace(CODE_OR_EMPTY_SECTION, (text, fence) => (fence ? text : ''))
    .trim();
  return prose === '' ? [] : [prose.replace(/^#{2,} .*/gm, (heading) => paint.bold(heading))];
}

function historyLines({ history }: Shown, paint: Paint): string[] {
  const { correct, total, open_mistakes, quizzes, recorded } = history;
  const rows = [
    ...recorded.flatMap(({ day, what, result, quiz }) => (quiz === null ? [[day, RECORDED[what], result ?? '']] : [])),
    ...quizzes.map((quiz) => [quiz.day, `${quiz.style} quiz`, `${quiz.correct}/${quiz.total}`]),
  ].sort(([a = ''], [b = '']) => a.localeCompare(b));
  if (rows.length === 0) return [];
  const sum = total === 0 ? '' : ` · ${correct} of ${total} correct, ${counted(open_mistakes, 'open mistake')}`;
  const earlier = rows.length > LATEST_SHOWN ? [paint.dim(`  … ${rows.length - LATEST_SHOWN} earlier`)] : [];
  return [paint.bold('History') + paint.dim(sum), ...earlier, ...table(rows.slice(-LATEST_SHOWN), '  ')];
}

function cardLines({ id: node, cards }: Shown, paint: Paint): string[] {
  if (cards === undefined) return [];
  const lines = cards.map((card, index) =>
    numbered(index, [
      ...(card.context ? [paint.dim(card.context)] : []),
      plainQuestion(card.front),
      paint.dim(plainAnswer(card.back)),
      ...(card.extra ? [paint.dim(plainAnswer(card.extra))] : []),
      ...standingLines(node, card, false, paint),
    ]),
  );
  return [paint.bold(cards.length === 0 ? 'No cards' : counted(cards.length, 'card')), ...lines];
}

function numbered(index: number, lines: readonly string[]): string {
  return `${String(index + 1).padStart(3)}. ${lines.join('\n').replaceAll('\n', '\n     ')}`;
}

function standingLines(node: string, card: Standing & { id: string }, isInBank: boolean, paint: Paint): string[] {
  const { id, due, lapses, suspended, withheld } = card;
  const when = due === null ? 'new' : `due ${due}`;
  const facts = [`id ${id}`, !suspended && !withheld && when, lapses > 0 && counted(lapses, 'lapse')];
  const line = paint.dim(facts.filter(Boolean).join(' · '));
  const trouble = cardTrouble(card, isInBank);
  if (trouble === null) return [line];
  const command = trouble.flags.length > 0 ? ` ${paint.command('edit', [node, id], trouble.flags)}` : '';
  return [line, `${paint.yellow(`${trouble.label}.`)} ${trouble.advice}${command}`];
}

function pauseText({ id, paused_by }: Shown, paint: Paint): string | null {
  if (paused_by === null) return null;
  return `${paused_by === id ? 'yes' : `with ${paused_by}`}; \`${paint.command('resume', [id])}\` brings it back`;
}

function memory({ recall, fsrs_stability, fsrs_difficulty }: Shown): string {
  const facts = [
    recall !== undefined && `${Math.round(recall * 100)}% chance of recall today`,
    fsrs_stability !== undefined && `stability ${counted(fsrs_stability, 'day')}`,
    fsrs_difficulty !== undefined && `difficulty ${fsrs_difficulty} of 10`,
  ];
  return facts.filter(Boolean).join(', ');
}

function lastTest({ last_tested, last_result, passes_in_a_row }: Shown): string | null {
  if (last_tested === null) return last_result;
  const passes = passes_in_a_row === 0 ? '' : `, ${counted(passes_in_a_row, 'pass', 'passes')} in a row`;
  return `${last_result ?? 'taken'} on ${last_tested}${passes}`;
}

function bankLines({ id: node, bank = [] }: Shown, paint: Paint): string[] {
  if (bank.length === 0) return [];
  const lines = bank.map((item, index) => {
    const lettered = item.options.map((option, place) => `${String.fromCharCode(65 + place)}. ${option}`);
    const below = [item.answer ?? 'No stored answer', item.provenance].map((line) => paint.dim(line));
    return numbered(index, [item.question, ...lettered, ...below, ...standingLines(node, item, true, paint)]);
  });
  return [paint.bold(counted(bank.length, 'bank item')), ...lines];
}
