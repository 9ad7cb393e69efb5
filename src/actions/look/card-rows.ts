import * as z from 'zod/mini';
import { withContext } from '../../core/model/card.ts';
import { isImportedDeck } from '../../core/model/deck.ts';
import type { Node } from '../../core/model/node.ts';
import { openVault } from '../../vault/read/open.ts';
import { action } from '../action.ts';
import { searchCards, searchInput } from './cards.ts';
import { frontReader } from './reveal.ts';

const ROWS_ON_A_PAGE = 50;

/** One page of the cards that match a query, with no answers. A page past the end gives the last one. */
export const cardRows = action(z.extend(searchInput, { page: z.int().check(z.gte(1)) }), (context, input) => {
  const vault = openVault(context);
  const { tree, today } = vault;
  const { found, in_quiz } = searchCards(vault, input);
  const pages = Math.max(1, Math.ceil(found.length / ROWS_ON_A_PAGE));
  const page = Math.min(input.page, pages);
  const skipped = (page - 1) * ROWS_ON_A_PAGE;
  const frontOf = frontReader(vault);
  const topicOf = (node: Node | undefined) =>
    node && { id: node.id, title: node.title, has_tests: !isImportedDeck(tree, node) };
  const rows = found.slice(skipped, skipped + ROWS_ON_A_PAGE).map((question) => {
    const node = question.node === null ? undefined : tree.get(question.node);
    const front = frontOf(question, node);
    // A row names its topic, so a context that is only the title would say it twice.
    const title = node && question.context === node.title ? withContext('', node.title) : '';
    const text = front.text.startsWith(title) ? front.text.slice(title.length) : front.text;
    return { ...front, text, topic: topicOf(node), is_card: question.origin === 'card' };
  });
  return { today, total: found.length, in_quiz, page, pages, skipped, rows };
});
