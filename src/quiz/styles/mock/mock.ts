import { weightOf } from '../../../core/model/branch.ts';
import { topicsAmong } from '../../../core/model/heading.ts';
import type { Question } from '../../../core/model/question.ts';
import { nextExamOf } from '../../../core/plan/scope.ts';
import { shuffled } from '../../../core/random.ts';
import { MOCK_WORDS } from '../../../locales/mock.ts';
import { refusal } from '../../../locales/refusals.ts';
import { leadLanguage, speaker } from '../../../locales/wording.ts';
import { marksOf } from '../../proctor/marks.ts';
import { nodesAskedFor, titlesOf } from '../picking.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Request, type Style } from '../style.ts';
import { unstudiedIn } from '../unstudied.ts';
import { debrief } from './debrief.ts';

const MINUTES = 60;
const MINUTES_PER_QUESTION = 3;

/** A timed paper across an exam's topics, marked when it is handed in. */
export const mock: Style = { name: 'mock', takes: ['node', 'alone', 'count', 'minutes'], compose, debrief };

function compose(request: Request, material: Material): Plan {
  const { tree, settings, today, stock, random } = material;
  const { node, minutes = MINUTES, count = Math.ceil(minutes / MINUTES_PER_QUESTION) } = request;
  const exam = node === undefined ? nextExamOf(tree, settings, today) : undefined;
  const topics = (exam?.nodes ?? topicsAmong(tree, nodesAskedFor(request, tree))).filter(
    (one) => weightOf(tree, one) > 0,
  );
  const piles = topics.map((topic) => ({ weight: weightOf(tree, topic), questions: stock.deck(topic) }));
  if (node === undefined && exam?.ofVault !== false) piles.push({ weight: 1, questions: stock.withoutNode() });
  // A topic's turns come at even steps, closer together the more it weighs, from a start that the seed picks.
  const order = piles
    .flatMap(({ weight, questions }) => {
      const start = random();
      return inOrder(questions, material).map((question, place) => ({ question, turn: (start + place) / weight }));
    })
    .sort((a, b) => a.turn - b.turn)
    .map(({ question }) => question);
  if (order.length === 0) throw refusal(settings.language, (w) => w.nothingToAsk(node?.title ?? w.thisVault));
  const taken = shuffled(order.slice(0, count), random);
  const marks = taken.reduce((sum, question) => sum + marksOf(question), 0);
  const empty = topics.filter((topic) => stock.deck(topic).length === 0);
  const seen = taken.filter((question) => !stock.isUnseen(question)).length;
  const { unstudied, notes } = unstudiedIn(taken, material);
  const say = speaker(MOCK_WORDS, settings.language);
  return {
    title: MOCK_WORDS[leadLanguage(settings.language)].title(node?.title),
    scope: node ?? null,
    conduct: { ...PLAIN_CONDUCT, minutes, hide_node: true },
    items: taken.map((question) => ({ question })),
    spares: order.slice(count),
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
