import type { Command } from 'commander';
import type { list } from '../actions/list.ts';
import { counted } from '../core/counted.ts';
import { statusLabel } from '../core/heading.ts';
import { examples, GROUPS } from './help.ts';
import { paragraphs, statusText, table, unreadableLine } from './layout.ts';
import type { Paint } from './paint.ts';
import type { Shell } from './shell.ts';

export function addList(program: Command, shell: Shell): void {
  program
    .command('list')
    .helpGroup(GROUPS.read)
    .description('every node, or those that mention some words')
    .argument('[words...]', 'words that a node must all have, in its name or text')
    .addHelpText('after', examples({ 'lstack list': 'the whole tree', 'lstack list shortest path': 'a search' }))
    .action(async (words: string[]) => {
      const { list } = await import('../actions/list.ts');
      const found = list(shell.context(), { words: await shell.text(words.join(' ')) });
      shell.reply(found, ({ nodes }, paint) => {
        if (nodes[0]?.match) return matchesText(nodes, paint);
        if (nodes.length > 0) return treeText(nodes, paint);
        return words.length > 0 ? 'No node has all of those words.' : 'There are no nodes in kb/ yet.';
      });
      shell.warn(found.unreadable.map(unreadableLine));
    });
}

function matchesText(nodes: ReturnType<typeof list>['nodes'], paint: Paint): string {
  const rows = nodes.map(({ id, title, status, heading, coverage, match }) => {
    const isPlain = match === undefined || match.where === 'id' || match.where === 'title';
    const where = isPlain ? '' : paint.dim(match.snippet === '' ? 'in a card' : `${match.where}: ${match.snippet}`);
    return [paint.cyan(id), title, statusText(statusLabel({ status, heading }), coverage, paint), where];
  });
  return paragraphs(table(rows), [counted(nodes.length, 'node')]);
}

function treeText(nodes: ReturnType<typeof list>['nodes'], paint: Paint): string {
  const depths = new Map<string | null, number>();
  const rows = nodes.map(({ id, title, parent, status, heading, next_review, coverage }) => {
    const depth = (depths.get(parent) ?? -1) + 1;
    depths.set(id, depth);
    const review = next_review === null ? '' : paint.dim(`review ${next_review}`);
    const name = `${'  '.repeat(depth)}${paint.cyan(id)}`;
    return [name, title, statusText(statusLabel({ status, heading }), coverage, paint), review];
  });
  const questions = nodes.reduce((sum, { cards, bank }) => sum + cards + bank, 0);
  return paragraphs(table(rows), [`${counted(nodes.length, 'node')}, ${counted(questions, 'question')}`]);
}
