import * as z from 'zod/mini';
import { groupBy } from '../../core/list-at.ts';
import { ownIdOf } from '../../core/model/card-id.ts';
import { isImportedDeck } from '../../core/model/deck.ts';
import type { Question } from '../../core/model/question.ts';
import { sortNaturally } from '../../core/natural-order.ts';
import { daysToDue } from '../../progress/card-memory.ts';
import { keyOf } from '../../quiz/marking/mark.ts';
import { findCards, memoryIn, type SearchSources, tagsOf } from '../../quiz/questions/search.ts';
import { standingOf } from '../../quiz/questions/standing.ts';
import { recordLook } from '../../vault/evidence/looks.ts';
import { quizzedNodes } from '../../vault/evidence/quizzed-nodes.ts';
import { openVault, type Vault } from '../../vault/read/open.ts';
import { action, limitInput } from '../action.ts';

export { withMasksInWords } from '../../markdown/cards/occlusion.ts';

export const CARD_ORDERS = ['deck', 'front', 'due', 'lapses'] as const;

export const searchInput = z.strictObject({
  query: z
    .optional(z.string())
    .check(
      z.describe(
        'As in Anki: words, "a phrase", *, -not, or, ( ), tag:, deck:, is:due|new|suspended|leech, prop:lapses>3.',
      ),
    ),
  sort: z.optional(z.enum(CARD_ORDERS)),
  reverse: z.optional(z.boolean()),
  limit: limitInput,
});

const cardsInput = z.extend(searchInput, {
  answers: z.optional(z.boolean()).check(z.describe('False makes each `back` null.')),
  shown: z
    .optional(z.boolean())
    .check(z.describe("True if the learner will see the answers. Today's test of those topics then does not count.")),
});

/** The cards that match a query. `costs_test` names the topics whose answers were recorded as seen, but no deck. */
export const cards = action(cardsInput, (context, input) => {
  const vault = openVault(context);
  const { today, settings } = vault;
  const { totals } = vault.evidence();
  const { found, in_quiz } = searchCards(vault, input);
  const listed = found.slice(0, input.limit);
  const hasAnswers = input.answers !== false;
  const seen = hasAnswers && input.shown ? recordLooks(vault, listed) : [];
  const isTested = (id: string): boolean => !isImportedDeck(vault.tree, vault.tree.find(id));
  return {
    total: found.length,
    cards: listed.map((question) => ({
      node: question.node,
      id: question.bank ? question.id : ownIdOf(question.id),
      context: question.context,
      front: question.prompt,
      options: question.options,
      back: hasAnswers ? keyOf(question) : null,
      tags: tagsOf(question),
      ...standingOf(question, totals, today, settings.scheduling.retention),
    })),
    in_quiz,
    costs_test: settings.scheduling.delayed_min_days > 0 ? seen.filter(isTested) : [],
  };
});

/** The matches in order. `in_quiz` counts those that are left out, because the open quiz tests their topic. */
export function searchCards(
  vault: Vault,
  { query = '', sort, reverse }: z.output<typeof searchInput>,
): { found: Question[]; in_quiz: number } {
  const sources = { ...vault, totals: vault.evidence().totals };
  const matches = findCards(sources, query);
  const quizzed = quizzedNodes(vault);
  const open = matches.filter(({ node }) => !quizzed.has(node));
  return { found: sorted(open, sources, sort, reverse), in_quiz: matches.length - open.length };
}

/** The soonest due and the most lapses come first. New cards have neither, and stay last in both directions. */
function sorted(
  questions: Question[],
  sources: SearchSources,
  order: (typeof CARD_ORDERS)[number] = 'deck',
  reverse = false,
): Question[] {
  if (order === 'deck' || order === 'front') {
    const forward = order === 'deck' ? questions : sortNaturally(questions, ({ prompt }) => prompt);
    return reverse ? forward.toReversed() : forward;
  }
  const rankOf = (question: Question): number => {
    const memory = memoryIn(sources, question);
    if (memory === undefined) return Number.MAX_SAFE_INTEGER;
    const rank =
      order === 'due' ? daysToDue(memory, sources.today, sources.settings.scheduling.retention) : -memory.lapses;
    return reverse ? -rank : rank;
  };
  return questions
    .map((question) => ({ question, rank: rankOf(question) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ question }) => question);
}

function recordLooks(vault: Vault, questions: readonly Question[]): string[] {
  const answered = questions.filter(({ answer }) => answer !== null);
  const looks = [...groupBy(answered, ({ node }) => node)].flatMap(([node, own]) =>
    node === null ? [] : [{ node, keys: own.length, ...(own.length === 1 && { question: own[0]?.id }) }],
  );
  return looks.length > 0 && recordLook(vault, ...looks) ? looks.map(({ node }) => node) : [];
}
