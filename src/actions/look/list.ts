import * as z from 'zod/mini';
import { labelledOf } from '../../core/model/heading.ts';
import type { Node } from '../../core/model/node.ts';
import { nextTestOf } from '../../core/schedule/placing.ts';
import { type Match, search } from '../../markdown/body/search.ts';
import { byNode } from '../../quiz/bank/owners.ts';
import { CoverageReader } from '../../vault/evidence/coverage.ts';
import { firstError } from '../../vault/read/node-file.ts';
import { openVault } from '../../vault/read/open.ts';
import { action, limitInput } from '../action.ts';

export const list = action(
  z.strictObject({
    words: z
      .optional(z.string())
      .check(
        z.describe(
          'Keep the topics with all these words in their names, text or questions, best first. Quotes make a phrase.',
        ),
      ),
    limit: limitInput,
  }),
  (context, input) => {
    const vault = openVault(context);
    const { tree, cardSyntax } = vault;
    const coverage = new CoverageReader(vault);
    const bank = byNode(vault.banks().questions);
    const bankOf = ({ id }: Node): string =>
      (bank.get(id) ?? []).flatMap(({ prompt, options = [], answer }) => [prompt, ...options, answer]).join('\n');
    const found: { node: Node; match?: Match }[] = input.words?.trim()
      ? search(tree.nodes, input.words, { syntax: cardSyntax, sections: vault.settings.node_sections, bankOf })
      : tree.nodes.map((node) => ({ node }));
    const nodes = found.slice(0, input.limit).map(({ node, match }) => ({
      id: node.id,
      title: node.title,
      path: node.path,
      parent: tree.parentOf(node)?.id ?? null,
      ...labelledOf(tree, node),
      coverage: coverage.of(node),
      next_review: nextTestOf(node, vault.settings.scheduling),
      cards: vault.index.tally(node).count,
      bank: bank.get(node.id)?.length ?? 0,
      ...(match && { match }),
    }));
    return { nodes, total: found.length, unreadable: tree.unreadable.map(firstError) };
  },
);
