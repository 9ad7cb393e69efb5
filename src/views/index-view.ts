import { type Fields, type Node, STATUSES, type Status } from '../core/node.ts';
import { hasCalibrationGap } from '../core/queue.ts';
import type { Scheduling } from '../core/settings.ts';
import type { Tree } from '../core/tree.ts';
import { inlineText } from './inline-text.ts';
import { unreadableSection } from './unreadable.ts';
import type { View, ViewSource } from './view.ts';
import { whole } from './whole.ts';

const NOTHING = '–';
const HEADER = ['| Node | Kind | Status | Conf | Last result | Next review | Hints |', '|---|---|---|---|---|---|---|'];

export const index: View = {
  name: 'index',
  render: (source) => [
    `# ${inlineText(source.settings.title)} — index`,
    totals(source),
    '',
    ...(source.tree.nodes.length > 0 ? [...HEADER, ...rows(source)] : ['No nodes yet.']),
    ...unreadableSection(source.tree.unreadable),
  ],
};

function totals({ tree, queue }: ViewSource): string {
  const counts: Record<Status, number> = { new: 0, learning: 0, reviewing: 0, mastered: 0 };
  for (const { fields } of tree.nodes) counts[fields.status] += 1;
  return [
    `Built ${queue.today}`,
    `${tree.nodes.length} ${tree.nodes.length === 1 ? 'node' : 'nodes'}`,
    ...STATUSES.map((status) => `${status} ${counts[status]}`),
    `due today ${queue.due.length}`,
    ...(queue.paused.length > 0 ? [`paused ${queue.paused.length}`] : []),
    ...(tree.unreadable.length > 0 ? [`unreadable ${tree.unreadable.length}`] : []),
  ].join(' · ');
}

function rows({ tree, settings, queue, link }: ViewSource): string[] {
  const paused = new Set(queue.paused.map(({ node }) => node));
  const twigs = twigsOf(tree);
  return tree.nodes.map((node) => {
    const twig = twigs.get(node);
    const name = twig === undefined ? `**${link(node)}**` : twig + link(node);
    return whole('| ', name, ' | ', cells(node.fields, settings.scheduling, paused.has(node)), ' |');
  });
}

/** The lines drawn before each node that has a parent. */
function twigsOf(tree: Tree): Map<Node, string> {
  const twigs = new Map<Node, string>();
  for (const node of tree.nodes) {
    const children = tree.childrenOf(node);
    if (children.length === 0) continue;
    // A table drops plain spaces at the start of a cell.
    const indent = (twigs.get(node) ?? '').replace('├', '│').replace('└', '&emsp;');
    for (const child of children) twigs.set(child, indent + (child === children.at(-1) ? '└ ' : '├ '));
  }
  return twigs;
}

function cells(fields: Fields, scheduling: Scheduling, isPaused: boolean): string {
  const confidence = `${fields.confidence ?? NOTHING}${hasCalibrationGap(fields, scheduling) ? ' ⚠' : ''}`;
  const result = `${fields.last_result ?? NOTHING}${fields.last_tested === null ? '' : ` (${fields.last_tested})`}`;
  const review = `${fields.next_review ?? NOTHING}${isPaused ? ' (paused)' : ''}`;
  return `${fields.kind} | ${fields.status} | ${confidence} | ${result} | ${review} | ${fields.hint_count}`;
}
