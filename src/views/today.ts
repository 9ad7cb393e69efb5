import { MINUTES_PER_NEW_NODE, MINUTES_PER_REVIEW } from '../core/load.ts';
import type { Due, Need, Queue } from '../core/queue.ts';
import { inlineText, literalText } from './inline-text.ts';
import { addressOf } from './link.ts';
import { unreadableSection } from './unreadable.ts';
import type { View, ViewSource } from './view.ts';

const COMING_SHOWN = 10;

export const today: View = { name: 'today', render };

function render({ queue, link }: ViewSource): string[] {
  const neverTested = queue.neverTested.map(
    ({ node, since }) => `- ${link(node)} (${node.fields.status}${since === null ? '' : ` since ${since}`})`,
  );
  const frontier = queue.frontier.map((node) => `- ${link(node)}`);
  const blocked = queue.blocked.map(({ node, needs }) => `- ${link(node)} ← needs ${needs.map(needText).join(', ')}`);
  const coming = queue.coming.slice(0, COMING_SHOWN).map(({ node, on }) => `- ${on}: ${link(node)}`);
  const later = queue.coming.length - coming.length;
  return [
    `# Today — ${queue.today}`,
    budgetLine(queue.budget),
    ...section('Due', queue.due.map(dueLine)),
    ...section('Never tested', neverTested),
    ...section('Frontier', frontier, 'New nodes that you are ready for.'),
    ...section('Blocked', blocked, 'New nodes with a prerequisite that has not reached reviewing.'),
    ...(coming.length > 0 ? ['', `## Coming up (${queue.coming.length})`, ...coming] : []),
    ...(later > 0 ? [`- and ${later} more`] : []),
    ...unreadableSection(queue.unreadable),
  ];
}

function budgetLine({ minutes, reviews, new: fresh }: Queue['budget']): string {
  const plan = `${reviews} ${reviews === 1 ? 'review' : 'reviews'} and ${fresh} new ${fresh === 1 ? 'node' : 'nodes'}`;
  const pace = `about ${MINUTES_PER_REVIEW} minutes a review and ${MINUTES_PER_NEW_NODE} a new node`;
  return `For your ${minutes} minutes: ${plan}, at ${pace}.`;
}

function section(name: string, items: readonly string[], meaning?: string): string[] {
  const heading = ['', `## ${name} (${items.length})`];
  if (items.length === 0) return [...heading, '- none'];
  return heading.concat(meaning === undefined ? [] : [meaning, ''], items);
}

function dueLine({ node, overdueDays, gap }: Due, position: number): string {
  const { confidence, last_result, hint_count } = node.fields;
  const facts = [overdueDays > 0 ? `overdue ${overdueDays}d` : 'due today'];
  if (gap) facts.push(`⚠ conf ${confidence} vs last ${last_result}`);
  if (!gap && confidence !== null) facts.push(`conf ${confidence}`);
  if (!gap && last_result !== null) facts.push(`last ${last_result}`);
  if (hint_count > 0) facts.push(`hints ${hint_count}`);
  const title = inlineText(node.title) || inlineText(node.id);
  return `${position + 1}. **${title}** — ${facts.join(' · ')} · [open](${addressOf(node.path)})`;
}

function needText({ id, status }: Need): string {
  return `${literalText(id)} (${status})`;
}
