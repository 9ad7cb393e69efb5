import { LstackError } from '../../../core/errors.ts';
import { weightOf } from '../../../core/model/branch.ts';
import { topicsAmong } from '../../../core/model/heading.ts';
import type { Node } from '../../../core/model/node.ts';
import type { Question } from '../../../core/model/question.ts';
import type { Planned, Slot } from '../../../core/model/quiz-event.ts';
import { nextExamOf } from '../../../core/plan/scope.ts';
import { shuffled } from '../../../core/random.ts';
import { MOCK_WORDS } from '../../../locales/mock.ts';
import { refusal } from '../../../locales/refusals.ts';
import { leadLanguage, speaker } from '../../../locales/wording.ts';
import { marksOf } from '../../proctor/marks.ts';
import { ofScope } from '../exam/pool.ts';
import { readSourceTypes } from '../exam/scope.ts';
import { nodesAskedFor, titlesOf } from '../picking.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Request, type Style } from '../style.ts';
import { unstudiedIn } from '../unstudied.ts';
import { debrief } from './debrief.ts';

const MINUTES = 60;
const MINUTES_PER_QUESTION = 3;
/** Cards make up more of a paper than this only where the bank has no more problems. */
const CARD_SHARE = 1 / 3;
const MARKS_PER_FRESH_PROBLEM = 4;

/** A timed paper across an exam's topics, marked when it is handed in. */
export const mock: Style = {
  name: 'mock',
  takes: ['node', 'alone', 'count', 'minutes', 'source_type', 'problems'],
  compose,
  debrief,
};

/** The stored questions of a topic, or the bank items that have no topic. */
interface Pile {
  topic: Node | null;
  weight: number;
  questions: readonly Question[];
}

function compose(request: Request, material: Material): Plan {
  const { settings, stock, random } = material;
  const { node, minutes = MINUTES, problems = 0 } = request;
  const { count = Math.max(problems, Math.ceil(minutes / MINUTES_PER_QUESTION)) } = request;
  if (problems > 0 && !request.fresh) {
    throw new LstackError('usage', 'An agent writes the fresh problems. Leave out --problems or --no-fresh.');
  }
  const piles = ofSourceTypes(pilesOf(request, material), request, material);
  // A topic's turns come at even steps, closer together the more it weighs, from a start that the seed picks.
  const order = piles
    .flatMap(({ weight, questions }) => {
      const start = random();
      return inOrder(questions, material).map((question, place) => ({ question, turn: (start + place) / weight }));
    })
    .sort((a, b) => a.turn - b.turn)
    .map(({ question }) => question);
  const taken = mostlyProblems(order, Math.max(0, count - problems), Math.floor(count * CARD_SHARE));
  const slots = slotsFor(Math.min(problems, count), piles, taken, material);
  const all = [...taken, ...slots];
  if (all.length === 0) throw refusal(settings.language, (w) => w.nothingToAsk(node?.title ?? w.thisVault));
  const marks = all.reduce((sum, question) => sum + marksOf(question), 0);
  const empty = piles.flatMap(({ topic, questions }) =>
    topic && questions.length === 0 && !slots.some((slot) => slot.node === topic.id) ? [topic] : [],
  );
  const seen = taken.filter((question) => !stock.isUnseen(question)).length;
  const { unstudied, notes } = unstudiedIn(all, material);
  const say = speaker(MOCK_WORDS, settings.language);
  const onPaper = new Set(taken);
  return {
    title: MOCK_WORDS[leadLanguage(settings.language)].title(node?.title),
    scope: node ?? null,
    conduct: { ...PLAIN_CONDUCT, minutes, hide_node: true },
    items: shuffled<Planned>([...taken.map((question) => ({ question })), ...slots.map((slot) => ({ slot }))], random),
    spares: order.filter((question) => !onPaper.has(question)),
    fresh: false,
    notes: [
      say((w) => w.rules(marks, minutes)),
      ...notes,
      ...(seen > 0 ? [say((w) => w.seenBefore(seen))] : []),
      ...(empty.length > 0 ? [say((w) => w.noQuestions(titlesOf(empty)))] : []),
    ],
    details: { minutes, total_marks: marks, unstudied },
  };
}

function pilesOf(request: Request, { tree, settings, today, stock }: Material): Pile[] {
  const exam = request.node === undefined ? nextExamOf(tree, settings, today) : undefined;
  const piles = (exam?.nodes ?? topicsAmong(tree, nodesAskedFor(request, tree)))
    .filter((topic) => weightOf(tree, topic) > 0)
    .map((topic): Pile => ({ topic, weight: weightOf(tree, topic), questions: stock.deck(topic) }));
  const isWholeVault = request.node === undefined && exam?.ofVault !== false;
  return isWholeVault ? [...piles, { topic: null, weight: 1, questions: stock.withoutNode() }] : piles;
}

/** A card has no source type, so naming one leaves only bank items. */
function ofSourceTypes(piles: Pile[], { source_type }: Request, { settings: { language } }: Material): Pile[] {
  const used = source_type === undefined ? [] : readSourceTypes(source_type, language);
  if (used.length === 0) return piles;
  const stored = piles.flatMap(({ questions }) => questions);
  const kept = new Set(ofScope(stored, { used, state: 'once' }, language).questions);
  return piles.map((pile) => ({ ...pile, questions: pile.questions.filter((question) => kept.has(question)) }));
}

/** The first `count` of `order`, with later bank items in place of the cards beyond `mostCards`. */
function mostlyProblems(order: readonly Question[], count: number, mostCards: number): Question[] {
  const isCard = ({ bank }: Question): boolean => bank === undefined;
  const problems = order.filter((question) => !isCard(question));
  const cards = order
    .slice(0, count)
    .filter(isCard)
    .slice(0, Math.max(mostCards, count - problems.length));
  return [...cards, ...problems.slice(0, count - cards.length)];
}

/** Each fresh problem goes to the topic that has the fewest questions for its weight. */
function slotsFor(count: number, piles: readonly Pile[], taken: readonly Question[], { random }: Material): Slot[] {
  if (count === 0) return [];
  const shares = shuffled(piles, random).flatMap(({ topic, weight }) =>
    topic ? [{ topic, weight, asked: taken.filter(({ node }) => node === topic.id).length }] : [],
  );
  return Array.from({ length: count }).flatMap(() => {
    const [least] = shares.sort((a, b) => (a.asked + 0.5) / a.weight - (b.asked + 0.5) / b.weight);
    if (least === undefined) return [];
    least.asked += 1;
    const form = `one new exam problem of a few steps, worth ${MARKS_PER_FRESH_PROBLEM} marks, with its worked answer`;
    return [{ node: least.topic.id, brief: `"${least.topic.title}": ${form}.`, marks: MARKS_PER_FRESH_PROBLEM }];
  });
}

/** The unseen first, then those asked longest ago. Among equals, a bank's item is more like an exam's than a card is. */
function inOrder(questions: readonly Question[], { stock, random }: Material): Question[] {
  const ranked = shuffled(questions, random).map((question) => ({
    question,
    rank: `${stock.memoryOf(question)?.lastAsked ?? '0'} ${Number(question.bank === undefined)}`,
  }));
  return stock.withoutSiblings(
    ranked.sort((a, b) => Number(a.rank > b.rank) - Number(a.rank < b.rank)).map(({ question }) => question),
  );
}
