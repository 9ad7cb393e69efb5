import { listAt } from '../core/list-at.ts';
import { holderOf, isDeletedId, isFreshId, partsOfWording } from '../core/model/card-id.ts';
import type { Node } from '../core/model/node.ts';
import { basename } from '../core/model/paths.ts';
import type { Tree } from '../core/model/tree.ts';
import { nameKey } from '../core/natural-order.ts';
import { wasAnswered } from '../progress/card-record.ts';
import type { FollowedCards } from '../progress/follow-cards.ts';
import type { RawTotals } from '../progress/totals.ts';

export type NoteEvidence = Pick<FollowedCards, 'idToday' | 'doubts'> & { raw: RawTotals };

interface Fit {
  from: string;
  node: Node;
  /** From the strongest sign to the weakest; more is better. */
  signs: [cards: number, renamedBefore: number, days: number, sameName: number, sameResult: number];
}

/** For each id that has evidence but no note, the notes that fit that evidence best. A deleted note's id gets none. */
export function notesByEvidence(gone: readonly string[], tree: Tree, evidence: NoteEvidence): Map<string, Node[]> {
  if (gone.length === 0) return new Map();
  const totals = evidence.raw;
  const asked = cardsAsked(gone, evidence);
  const byDay = new Map<string, Node[]>();
  for (const node of tree.nodes) {
    const own = totals.nodes.get(node.id)?.recorded ?? [];
    for (const day of node.fields.sessions)
      if (!own.some((record) => record.day === day)) listAt(byDay, day).push(node);
  }

  const fits = gone.flatMap((from): Fit[] => {
    const cards = asked.get(from) ?? [];
    const recorded = totals.nodes.get(from)?.recorded ?? [];
    const shared = countsOf(cards.flat().flatMap((id) => tree.get(holderOf(id)) ?? []));
    const days = countsOf([...new Set(recorded.map(({ day }) => day))].flatMap((day) => byDay.get(day) ?? []));
    const successor = successorOf(from, tree, totals);
    const lastResult = recorded.findLast(({ result }) => result !== null)?.result;
    // A note with a past of its own may merely have had the cards pasted in.
    const continuesHistory = (node: Node): boolean =>
      !totals.nodes.has(node.id) ||
      days.has(node) ||
      cards.flat().some((id) => holderOf(id) === node.id && wasAnswered(totals.cards.get(id)));
    const holdsCards = ([node, count]: [Node, number]): boolean =>
      node === successor || (2 * count >= cards.length && continuesHistory(node));
    const nodes =
      cards.length > 0
        ? [...shared].filter(holdsCards).map(([node]) => node)
        : [...new Set([...days.keys(), ...(successor ? [successor] : [])])];
    return bestOf(
      nodes.map((node) => ({
        from,
        node,
        signs: [
          shared.get(node) ?? 0,
          Number(node === successor),
          days.get(node) ?? 0,
          Number(nameKey(basename(from)) === nameKey(basename(node.id))),
          Number(node.fields.last_result === lastResult),
        ],
      })),
    );
  });

  const claims = new Map<Node, Fit[]>();
  for (const fit of fits) listAt(claims, fit.node).push(fit);
  const found = new Map<string, Node[]>();
  for (const fit of fits) {
    // Several old ids may claim one note, as a note can be renamed twice. A claim by dates alone could be that of a
    // deleted note studied on the same day, so it must beat every other claim.
    const isByDates = fit.signs[0] + fit.signs[1] === 0;
    if (isByDates && claims.get(fit.node)?.some((other) => other !== fit && compare(other, fit) >= 0)) continue;
    listAt(found, fit.from).push(fit.node);
  }
  return found;
}

/** The node that the evidence's renames lead to from this id. */
export function successorOf(id: string, tree: Tree, { renamed }: RawTotals): Node | undefined {
  const passed = new Set<string>();
  for (let name = renamed.get(id); name !== undefined && !passed.has(name); name = renamed.get(name)) {
    const node = tree.get(name);
    if (node) return node;
    passed.add(name);
  }
  return undefined;
}

/** By node, for each of its cards with a memory, the ids of the cards that it may be today. */
function cardsAsked(nodes: readonly string[], { raw, idToday, doubts }: NoteEvidence): Map<string, string[][]> {
  const doubtful = new Map(doubts.map(({ wording, candidates }) => [partsOfWording(wording).question, candidates]));
  const asked = new Map<string, string[][]>();
  for (const [id, record] of nodes.flatMap((node) => raw.cards.byFile.get(node)?.records() ?? [])) {
    if (isFreshId(id) || isDeletedId(id) || !wasAnswered(record)) continue;
    const today = idToday(id);
    listAt(asked, holderOf(id)).push(today === null ? (doubtful.get(id) ?? []) : [today]);
  }
  return asked;
}

function countsOf(nodes: readonly Node[]): Map<Node, number> {
  const counts = new Map<Node, number>();
  for (const node of nodes) counts.set(node, (counts.get(node) ?? 0) + 1);
  return counts;
}

function bestOf(fits: readonly Fit[]): Fit[] {
  const [best] = fits.toSorted((a, b) => compare(b, a));
  return best ? fits.filter((fit) => compare(fit, best) === 0) : [];
}

function compare(a: Fit, b: Fit): number {
  return a.signs.map((sign, at) => sign - (b.signs[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
}
