import { counted } from '../core/counted.ts';
import { coverageText } from '../core/model/coverage.ts';
import { isImportedDeck } from '../core/model/deck.ts';
import { type Fields, isAssumed, STATUSES } from '../core/model/node.ts';
import { labelOfNode, type StatusLabel, statusCounts } from '../core/model/status.ts';
import { calibrationGapOf } from '../core/schedule/calibration-gap.ts';
import { nextTestOf } from '../core/schedule/placing.ts';
import { inlineText } from './text.ts';
import { unreadableSection } from './unreadable.ts';
import type { Page, View, ViewBody, ViewInput, Visit } from './view.ts';

const NOTHING = '–';
const HEADER = ['| Node | Kind | Status | Conf | Last result | Next review | Hints |', '|---|---|---|---|---|---|---|'];

export const index: View = { name: 'index', begin };

function begin(page: Page, input: ViewInput): ViewBody {
  const { tree, settings, queue } = input;
  page.lines([`# ${inlineText(settings.title)} — index`, totals(input), '']);
  page.lines(tree.nodes.length > 0 ? HEADER : ['No topics yet.']);
  const paused = new Set(queue.paused.map(({ node }) => node));
  /** The lines to draw before the nodes still to come below a parent, the next one's last. */
  const twigs: string[] = [];
  // Under the table, whose rows stay as the format's first tool wrote them.
  const seen: string[] = [];
  return {
    visit: ({ node, link }: Visit): void => {
      const twig = twigs.pop();
      const name = twig === undefined ? `**${link}**` : twig + link;
      const hasGap = calibrationGapOf(tree, node, settings.scheduling) !== null;
      const isDeck = isImportedDeck(tree, node);
      const fields =
        isDeck || isAssumed(node.fields)
          ? { ...node.fields, next_review: isDeck ? null : nextTestOf(node, settings.scheduling) }
          : node.fields;
      page.line(`| ${name} | ${cells(fields, labelOfNode(tree, node), hasGap, paused.has(node))} |`);
      const coverage = input.coverageOf?.(node);
      if (coverage?.total) seen.push(`- ${link}: ${labelOfNode(tree, node)}, ${coverageText(coverage)}`);
      const children = tree.childrenOf(node).length;
      if (children === 0) return;
      // A table drops plain spaces at the start of a cell.
      const indent = (twig ?? '').replace('├', '│').replace('└', '&emsp;');
      for (let fromLast = 0; fromLast < children; fromLast += 1) twigs.push(indent + (fromLast === 0 ? '└ ' : '├ '));
    },
    end: (): void =>
      page.lines([
        ...(seen.length > 0 ? ['', '## Cards seen', ...seen] : []),
        ...unreadableSection(tree.unreadable, settings.layout.home),
      ]),
  };
}

function totals({ tree, queue }: ViewInput): string {
  const counts = statusCounts(tree);
  const labels = tree.nodes.map((node) => labelOfNode(tree, node));
  const headings = labels.filter((label) => label === 'heading').length;
  const inDecks = labels.filter((label) => label === 'deck').length;
  return [
    `Built ${queue.today}`,
    counted(tree.nodes.length, 'node'),
    ...STATUSES.map((status) => `${status} ${counts[status]}`),
    ...(headings > 0 ? [`headings ${headings}`] : []),
    ...(inDecks > 0 ? [`in decks ${inDecks}`] : []),
    `due today ${queue.due.length}`,
    ...(queue.paused.length > 0 ? [`paused ${queue.paused.length}`] : []),
    ...(tree.unreadable.length > 0 ? [`unreadable ${tree.unreadable.length}`] : []),
  ].join(' · ');
}

function cells(fields: Fields, status: StatusLabel, hasGap: boolean, isPaused: boolean): string {
  const confidence = `${fields.confidence ?? NOTHING}${hasGap ? ' ⚠' : ''}`;
  const result = `${fields.last_result ?? NOTHING}${fields.last_tested === null ? '' : ` (${fields.last_tested})`}`;
  const review = `${fields.next_review ?? NOTHING}${isPaused ? ' (paused)' : ''}`;
  return `${fields.kind} | ${status} | ${confidence} | ${result} | ${review} | ${fields.hint_count}`;
}
