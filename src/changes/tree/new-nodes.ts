import { counted } from '../../core/counted.ts';
import type { LstackError } from '../../core/errors.ts';
import { listAt } from '../../core/list-at.ts';
import type { Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';
import { nameKey } from '../../core/natural-order.ts';
import { nearest } from '../../core/suggest.ts';
import { sectionText } from '../../markdown/body/sections.ts';
import { READERS } from '../../markdown/frontmatter/fields.ts';
import { linkTarget, shown, WrongValue } from '../../markdown/frontmatter/values.ts';
import { isReadable, readNode } from '../../markdown/read-node.ts';
import { slugOf, splitNumbering } from '../node/id.ts';
import { type NewNode, type NodeStyle, newNodeText, oneLine } from '../node/new-text.ts';
import { idInVault, newCycle, prerequisiteIds } from '../node/prerequisites.ts';
import { ordersOf, type PlacedTopic, placeTopics } from './place.ts';
import { refusalAt, type Topic } from './topic.ts';

/** A topic and its node: the existing node that was kept, or the new node as the vault will read it. */
export interface PlacedNode extends PlacedTopic {
  node: Node;
}

/** Refuses the whole tree if any of it would not read back as it was meant. */
export function nodesForTopics(
  topics: readonly Topic[],
  vault: NodeStyle & { tree: Tree },
  top: Node | undefined,
  warnings: string[],
): PlacedNode[] {
  const { tree } = vault;
  const placed = placeTopics(topics, tree, top, vault.settings.layout.home);
  const orders = ordersOf(placed, tree, top);
  const needsOf = prerequisiteFinder(placed, tree);
  const planted = placed.map((own): PlacedNode => {
    const { topic, id, kept } = own;
    const prereqs = needsOf(own);
    if (kept) {
      warnings.push(...leftAsItIs(topic, kept, prereqs));
      return { ...own, node: kept };
    }
    const kind = READERS.kind(topic.kind);
    if (kind instanceof WrongValue) throw refusalAt(topic, `kind ${kind.message}.`);
    const order = orders.get(own);
    const fields = { kind, prereqs, sources: [...new Set(topic.sources.map(oneLine).filter(Boolean))] };
    const properties: Record<string, number> = {
      ...(order !== undefined && { order }),
      ...(topic.weight !== undefined && { weight: topic.weight }),
    };
    const node = readBack(own, { id, title: topic.title, fields, properties }, vault);
    const rival = tree.get(node.id) ?? tree.getUnreadable(node.id);
    if (rival && rival.path !== node.path)
      throw refusalAt(topic, `${rival.path} has the id ${rival.id} already. Choose another.`);
    return { ...own, node };
  });
  const added = planted.filter(({ kept }) => !kept).map(({ node }) => node);
  const cycle = newCycle(tree, added);
  if (cycle) throw refusalAt(planted.find(({ node }) => node === cycle.node)?.topic ?? { line: null }, cycle.message);
  return planted;
}

function readBack({ topic, path }: PlacedTopic, wanted: NewNode, style: NodeStyle): Node {
  const summary = topic.summary.replace(/\r\n?/g, '\n').trim();
  const node = readNode(path, newNodeText({ ...wanted, sections: { Summary: summary } }, style), style.settings.layout);
  if (!isReadable(node)) throw refusalAt(topic, `${path} would be unreadable: ${node.problems[0]?.message}.`);
  if (node.title !== oneLine(topic.title)) {
    throw refusalAt(topic, `As a heading, ${shown(topic.title)} would read ${shown(node.title)}. Reword the title.`);
  }
  if (sectionText(node, 'Summary').trim() !== summary) {
    const way = 'Use ### for a heading in it, and close any code fence';
    throw refusalAt(topic, `The summary of "${node.id}" would not stay in its section. ${way}.`);
  }
  return node;
}

function leftAsItIs({ summary, sources, cards }: Topic, kept: Node, prereqs: readonly string[]): string[] {
  const has = new Set(kept.fields.prereqs.map(nameKey));
  const lacks = [
    ...prereqs.filter((id) => !has.has(nameKey(id))).map((id) => `the prerequisite ${id}`),
    ...(sources.every((source) => kept.fields.sources.includes(oneLine(source))) ? [] : ['the sources']),
    ...(kept.text.includes(summary.trim()) ? [] : ['the summary']),
    ...(cards === undefined ? [] : ['the cards']),
  ];
  if (lacks.length === 0) return [];
  return [`${kept.path} exists, so it does not get ${lacks.join(' or ')}. Use \`lstack set\` or \`lstack add\`.`];
}

/** A prerequisite's name is looked up in the new tree before the vault. Of several topics with that name, a sibling wins. */
function prerequisiteFinder(placed: readonly PlacedTopic[], tree: Tree): (own: PlacedTopic) => string[] {
  const byName = new Map<string, PlacedTopic[]>();
  for (const own of placed) {
    const title = oneLine(own.topic.title);
    const { label, words } = splitNumbering(title);
    for (const name of new Set([own.id, title, words, label].map(nameKey))) listAt(byName, name).push(own);
  }
  const inVault = new Set(tree.nodes.flatMap(({ title, aliases }) => [title, ...aliases].map(nameKey)));
  return (own) => {
    const idOf = (written: string): string | undefined => {
      const name = written.startsWith('[[') ? linkTarget(written) : oneLine(written);
      const named = byName.get(nameKey(name)) ?? [];
      const others = named.filter((other) => other !== own);
      const [match, rival] =
        [
          others.filter(({ id }) => id === name),
          others.filter(({ topic }) => topic.parent === own.topic.parent),
          others,
        ].find((matches) => matches.length > 0) ?? [];
      if (match && rival)
        throw refusalAt(own.topic, `${shown(name)} could be ${match.id} or ${rival.id}. Give the id.`);
      if (match) return match.id;
      // A name with a comma is usually a trial join from `prerequisiteIds`, so skip the slow vault search for it.
      if (name.includes(', ') && !tree.get(name) && !inVault.has(nameKey(name))) return named[0]?.id;
      return idInVault(tree, name) ?? named[0]?.id;
    };
    const refuse = (name: string): LstackError => {
      const ids = [...placed, ...tree.nodes].map(({ id }) => id);
      const meant = nearest(slugOf(name), ids);
      const advice = meant === null ? 'Add that topic, or leave it out.' : `Did you mean "${meant}"?`;
      return refusalAt(own.topic, `"${own.id}" needs ${shown(name)}, but no topic is named so. ${advice}`);
    };
    return prerequisiteIds(own.topic.prereqs, idOf, refuse);
  };
}

/** Lists only what differs between the new files, since each is mostly thirty lines of empty template. */
export function treePreview(planted: readonly PlacedNode[], cardCounts: ReadonlyMap<Topic, number>): string {
  const count = planted.filter(({ kept }) => !kept).length;
  const indents = new Map<Topic | null, string>();
  const lines = planted.flatMap(({ topic, node, kept }) => {
    const indent = indents.get(topic.parent) ?? '';
    indents.set(topic, `${indent}  `);
    const { kind, prereqs, sources } = node.fields;
    if (kept) return [`${indent}* ${node.title}: ${node.path} (exists, and stays as it is)`];
    const facts = [
      ...(kind === 'concept' ? [] : [kind]),
      ...(topic.weight === undefined ? [] : [`weight ${topic.weight}`]),
      ...(topic.cards === undefined ? [] : [counted(cardCounts.get(topic) ?? 0, 'card')]),
      ...(prereqs.length > 0 ? [`needs ${prereqs.join(', ')}`] : []),
    ];
    return [
      `${indent}* ${node.title}: ${node.path}${facts.length > 0 ? ` (${facts.join('; ')})` : ''}`,
      ...(topic.summary.trim() === '' ? [] : [`${indent}  Summary: ${oneLine(topic.summary)}`]),
      ...(sources.length === 0 ? [] : [`${indent}  Sources: ${sources.join('; ')}`]),
    ];
  });
  const heading = `### Proposed write: ${counted(count, 'new topic')}`;
  return [heading, ...lines, '', 'Each starts as new. The full preview has every file and card.'].join('\n');
}
