import { askingLine } from '../changes/node/card-history.ts';
import { listAt } from '../core/list-at.ts';
import type { Card } from '../core/model/card.ts';
import type { Node } from '../core/model/node.ts';
import { cardsOf } from '../markdown/cards/cards.ts';
import { cardQuestion } from '../quiz/questions/card-question.ts';
import { correctionBetween, type Wording, wordingOfSides } from './likeness.ts';
import type { PastText, ScannedVault } from './rule.ts';

/** A question's id that has a history but no card, and the card without history that it has become. */
export interface Reunion {
  from: string;
  to: string;
  node: Node;
  card: Card;
}

interface Lost {
  id: string;
  /** Undefined if its node is gone. */
  node: Node | undefined;
  /** Its id within the node. */
  own: string;
}

/** A card without history. */
interface Unseen extends Omit<Reunion, 'from'> {
  /** The id that it would have without a block id. */
  byText: string;
}

/** Obsidian makes block ids of this length. A shorter one, such as `^q1`, can stand in many notes. */
const UNIQUE_ID_LENGTH = 6;
/** Bank items, terms, an agent's questions and what `edit` deleted have ids of other shapes. */
const CARD_ID = /^(?!problems\/bank\/)(.+)#(?!fresh-)([A-Za-z0-9-]+(?::r|:c\d+)?)$/;

/** The histories that an editor has parted from their cards, as far as there is no doubt about the card. */
export function reunionsIn(vault: ScannedVault): Reunion[] {
  const lost = lostIn(vault);
  if (lost.length === 0) return [];
  const unseen = vault.tree.nodes.flatMap((node) => unseenIn(node, vault));
  const found = new Map<Lost, Unseen>();
  for (const pairsOf of [unchanged, corrected, siblings]) {
    const taken = new Set(found.values());
    const left = lost.filter((one) => !found.has(one));
    const free = unseen.filter((card) => !taken.has(card));
    for (const pair of withoutRivals(pairsOf(left, free, vault, found))) found.set(pair.lost, pair.unseen);
  }
  return Array.from(found, ([{ id }, { to, node, card }]) => ({ from: id, to, node, card }));
}

function lostIn({ histories, tree, cardSyntax, renamed }: ScannedVault): Lost[] {
  const left = new Set([...histories.totals.cards.keys(), ...histories.totals.suspended]);
  const studied = new Set(Array.from(left, (id) => id.slice(0, id.lastIndexOf('#'))));
  for (const node of tree.nodes.filter(({ id }) => studied.has(id))) {
    for (const { id } of cardsOf(node, cardSyntax).cards) left.delete(`${node.id}#${id}`);
  }
  const renamedIds = new Set(renamed.sure.flatMap(({ from, node }) => (from === node.id ? [] : [from])));
  return [...left].flatMap((id) => {
    const [, name, own] = CARD_ID.exec(id) ?? [];
    if (name === undefined || own === undefined || tree.getUnreadable(name)) return [];
    const node = tree.get(name);
    // The history of a renamed file follows it as a whole.
    return renamedIds.has(name) ? [] : [{ id, node, own }];
  });
}

function unseenIn(node: Node, { histories, cardSyntax }: ScannedVault): Unseen[] {
  const { cards, written } = cardsOf(node, cardSyntax);
  const asked = new Set(cards);
  return written.flatMap(({ cards: own, hash }) =>
    own
      .map((card) => ({ node, card, to: `${node.id}#${card.id}`, byText: hash + partsOf(card.id).ending }))
      .filter(({ card, to }) => asked.has(card) && !histories.totals.cards.has(to)),
  );
}

interface Pair {
  lost: Lost;
  unseen: Unseen;
  /** Less is better. */
  distance: number;
}

/** By id: a card that was pasted into another node, or was given a block id. */
function unchanged(left: readonly Lost[], free: readonly Unseen[], { histories }: ScannedVault): Pair[] {
  const byId = new Map<string, Unseen[]>();
  for (const unseen of free) for (const id of new Set([unseen.card.id, unseen.byText])) listAt(byId, id).push(unseen);
  const isSame = (lost: Lost, { byText, card, node }: Unseen): boolean => {
    if (byText === lost.own) return true;
    const past = histories.textOf(lost.id);
    if (past === null) return partsOf(lost.own).stem.length >= UNIQUE_ID_LENGTH;
    return correctionBetween(wordingOf(past), wordingOf(cardQuestion(card, node.id)), false) !== null;
  };
  return left.flatMap((lost) =>
    (byId.get(lost.own) ?? [])
      .filter((unseen) => isSame(lost, unseen))
      .map((unseen) => ({ lost, unseen, distance: Number(unseen.node !== lost.node) })),
  );
}

/** By text, within a node. */
function corrected(left: readonly Lost[], free: readonly Unseen[], { histories, cardSyntax }: ScannedVault): Pair[] {
  const byNode = new Map<Node | undefined, Lost[]>();
  for (const lost of left) listAt(byNode, lost.node).push(lost);
  return [...byNode].flatMap(([node, own]) => {
    const near = free.filter((unseen) => unseen.node === node);
    if (node === undefined || near.length === 0) return [];
    const textOf = (card: Card): Wording => wordingOf(cardQuestion(card, node.id));
    const answers = new Map<string | null, Card[]>();
    for (const card of cardsOf(node, cardSyntax).cards) listAt(answers, textOf(card).back).push(card);
    const texts = near.map((unseen) => ({ unseen, text: textOf(unseen.card) }));
    return own.flatMap((lost) => {
      const past = histories.textOf(lost.id);
      if (past === null) return [];
      const old = wordingOf(past);
      const isSharedAnswer = (answers.get(old.back)?.length ?? 0) > 1;
      return texts.flatMap(({ unseen, text }) => {
        const distance = correctionBetween(old, text, isSharedAnswer);
        return distance === null ? [] : [{ lost, unseen, distance }];
      });
    });
  });
}

/** The other direction goes where its card went. So does a gap, unless any other has changed its number. */
function siblings(
  left: readonly Lost[],
  free: readonly Unseen[],
  { histories }: ScannedVault,
  found: ReadonlyMap<Lost, Unseen>,
): Pair[] {
  const stems = new Map<string, string | null>();
  for (const [lost, { to }] of found) {
    const [from, next] = [partsOf(lost.id), partsOf(to)];
    const agrees = from.ending === next.ending && (!stems.has(from.stem) || stems.get(from.stem) === next.stem);
    stems.set(from.stem, agrees ? next.stem : null);
  }
  const byId = new Map(free.map((unseen) => [unseen.to, unseen]));
  return left.flatMap((lost) => {
    const { stem, ending } = partsOf(lost.id);
    const unseen = byId.get(`${stems.get(stem)}${ending}`);
    // A gap whose old words are known, and are like no card's, was replaced.
    const isReplaced = unseen?.card.form === 'cloze' && histories.textOf(lost.id) !== null;
    return unseen === undefined || isReplaced ? [] : [{ lost, unseen, distance: 0 }];
  });
}

/** The pairs that are strictly the best, both for the history and for the card. */
function withoutRivals(pairs: readonly Pair[]): Pair[] {
  const rivals = new Map<Lost | Unseen, Pair[]>();
  for (const pair of pairs) for (const end of [pair.lost, pair.unseen]) listAt(rivals, end).push(pair);
  const isBest = (pair: Pair, end: Lost | Unseen): boolean =>
    rivals.get(end)?.every((other) => other === pair || other.distance > pair.distance) ?? true;
  return pairs.filter((pair) => isBest(pair, pair.lost) && isBest(pair, pair.unseen));
}

/** Of a cloze, only the line with the gap and the words in it: the rest is the same for all its questions. */
function wordingOf({ prompt, answer, accepted }: PastText): Wording {
  const [gap] = accepted ?? [];
  if (gap === undefined || answer === null) return wordingOfSides(prompt, answer);
  return wordingOfSides(askingLine({ front: prompt, back: answer }), gap);
}

/** What names the written card, and what its direction or gap. */
function partsOf(id: string): { stem: string; ending: string } {
  const stem = id.replace(/:(?:r|c\d+)$/, '');
  return { stem, ending: id.slice(stem.length) };
}
