import { unpaused } from '../../core/model/branch.ts';
import type { Kind, Node } from '../../core/model/node.ts';
import type { Planned } from '../../core/model/quiz-event.ts';
import type { Tree } from '../../core/model/tree.ts';
import { type Random, shuffled } from '../../core/random.ts';
import type { Mistake } from '../../progress/mistakes.ts';
import type { Request } from './style.ts';

const LEVELS: Record<Kind, string> = {
  fact: 'level recall: ask for the fact from memory',
  concept: 'level explain: ask why it holds, or for a contrast with a neighbouring idea',
  procedure: 'level perform: give a new instance and have it worked through',
};

/** So that a node's fresh questions are not all alike. */
const FORMS = ['the central idea', 'an edge case or a limit', 'a concrete situation', 'a common mistake'];

/** The node that was named, with its branch unless `alone`; else every node that is not paused. */
export function nodesAskedFor({ node, alone }: Pick<Request, 'node' | 'alone'>, tree: Tree): readonly Node[] {
  if (node === undefined) return unpaused(tree);
  return alone ? [node] : tree.branch(node);
}

/** `turn` counts the node's slots from 0. */
export function briefFor(node: Node, turn = 0): string {
  const form = `one short question on ${FORMS[turn % FORMS.length]}, answered in their own words`;
  return `"${node.title}", ${LEVELS[node.fields.kind]}. Form: ${form}.`;
}

/** A slot for a missed question in other words. A right answer to it closes the mistake. */
export function askAgain(node: Node, { question, prompt }: Mistake): Planned {
  const brief = `"${node.title}": ask again, in other words, what they missed in: ${prompt}`;
  return { slot: { node: node.id, brief }, parallel: question };
}

/** Deals `total` one at a time, in order, and gives none more than its limit. */
export function deal(total: number, limits: readonly number[]): number[] {
  const shares = limits.map(() => 0);
  let left = total;
  for (let round = 0; left > 0 && limits.some((limit) => limit > round); round += 1) {
    for (const [place, limit] of limits.entries()) {
      if (left === 0 || limit <= round) continue;
      shares[place] = round + 1;
      left -= 1;
    }
  }
  return shares;
}

/** Never two in a row from one group while that can be avoided: it always takes from the fullest other group. */
export function interleave<T>(groups: readonly (readonly T[])[], random: Random): T[] {
  let piles = shuffled(groups, random).map((group) => group.toReversed());
  const mixed: T[] = [];
  let last: T[] | undefined;
  for (;;) {
    piles = piles.filter((pile) => pile.length > 0);
    const others = piles.filter((pile) => pile !== last);
    const most = others.reduce((size, pile) => Math.max(size, pile.length), 0);
    const fullest = others.filter((pile) => pile.length === most);
    last = fullest[Math.floor(random() * fullest.length)] ?? piles[0];
    const thing = last?.pop();
    if (thing === undefined) return mixed;
    mixed.push(thing);
  }
}

/** A few names, and a count of the rest. */
export function titlesOf(nodes: readonly Pick<Node, 'title'>[]): string {
  const named = nodes.slice(0, 8).map(({ title }) => title);
  return nodes.length > named.length ? `${named.join(', ')} (+${nodes.length - named.length})` : named.join(', ');
}
