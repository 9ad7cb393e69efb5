import type { Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';
import { readBankItem } from '../../quiz/bank/bank-item.ts';
import { Owners } from '../../quiz/bank/owners.ts';
import type { Deck, ForeignCard, Topic } from '../deck.ts';
import { facesOf, withText } from './card-text.ts';
import { cardKey, itemKey, type Known, MARK_STEP, markOf, PART } from './known.ts';
import { Linker } from './linker.ts';
import { MediaFolder } from './media.ts';
import { markStep, stepsIn } from './places.ts';

interface Origin {
  /** The mark of its top node. */
  origin: string;
  /** Whether some of its questions are in those nodes. */
  isRelated: boolean;
  /** If it needs another than its own. */
  title?: string;
}

/** One of the source's questions, and the mark of the node that holds it already. */
interface Match {
  topic: Topic;
  mark: string | undefined;
}

/** The name under which this source was imported before, though its file may have another by now; else its title. */
export function originOf(deck: Deck, known: Known, tree: Tree, into: Node | undefined): Origin {
  const own = markStep(deck.title);
  if (known.byMark.size === 0) return { origin: own, isRelated: false };
  const sightings = matchesOf(deck, known, tree);
  const votes = tally(sightings.map(({ mark }) => mark?.split(MARK_STEP)[0]));
  // Two files called words.csv that go to different places are two decks, even if they share a word.
  const namesake = known.byMark.get(own);
  const isElsewhere = into !== undefined && namesake !== undefined && !tree.branch(into).includes(namesake);
  const fresh = isElsewhere ? `${own} (${into.id})` : own;
  const most = majority(votes, sightings.length);
  const isOwn = !deck.isUnnamed && known.byMark.has(fresh) && votes.has(fresh);
  if (most !== undefined && !isOwn) {
    return { origin: branchOf(deck, sightings, known) ?? most, isRelated: true };
  }
  if (!deck.isUnnamed || !known.byMark.has(fresh)) return { origin: fresh, isRelated: votes.has(fresh) };
  const [grown] =
    [...votes].find(([origin, count]) => origin.startsWith(own) && count * 2 > sizeOf(origin, known)) ?? [];
  if (grown !== undefined) return { origin: grown, isRelated: true };
  let number = 2;
  while (known.byMark.has(`${own} ${number}`)) number += 1;
  return { origin: `${own} ${number}`, isRelated: false, title: `${deck.title} ${number}` };
}

/** The mark of the node that the source became, if it came before as a note or folder of a larger one. */
function branchOf(deck: Deck, sightings: readonly Match[], { byMark }: Known): string | undefined {
  const stepsOf = stepsIn(deck);
  const tops = sightings.map(({ topic, mark }) => {
    const whole = mark?.replace(PART, '');
    const below = ['', ...stepsOf(topic).map(markStep)].join(MARK_STEP);
    return whole?.endsWith(below) ? whole.slice(0, whole.length - below.length) : undefined;
  });
  const top = majority(tally(tops), sightings.length);
  return top !== undefined && byMark.has(top) ? top : undefined;
}

function sizeOf(origin: string, known: Known): number {
  return [...known.byMark]
    .filter(([mark]) => mark.split(MARK_STEP)[0] === origin)
    .reduce((sum, [, node]) => sum + known.questionsIn(node), 0);
}

function tally(marks: readonly (string | undefined)[]): Map<string, number> {
  const votes = new Map<string, number>();
  for (const mark of marks) if (mark !== undefined) votes.set(mark, (votes.get(mark) ?? 0) + 1);
  return votes;
}

function majority(votes: ReadonlyMap<string, number>, total: number): string | undefined {
  return [...votes].find(([, count]) => count * 2 > total)?.[0];
}

/** The folder of the media depends on the origin, but is no part of a key. */
function matchesOf({ topics }: Deck, known: Known, tree: Tree): Match[] {
  const linker = new Linker(new MediaFolder('assets', [], () => null, []), new Map());
  const media = new Set<string>();
  const around = { file: '', owners: new Owners(tree), findAsset: (path: string): string => path };
  const cardKeys = (card: ForeignCard): string[] =>
    facesOf(withText(card, linker.textFor('', media))).map(({ front, back }) => cardKey(front, back));
  const keysIn = ({ cards, items }: Topic): string[] => [
    ...cards
      .map((card) => (card.bare && cardKeys(card.bare).every((key) => known.byContent.has(key)) ? card.bare : card))
      .flatMap(cardKeys),
    ...items
      .map(({ item }) => readBankItem({ ...linker.item(item, media), id: 1 }, around))
      .flatMap((read) => (Array.isArray(read) ? [] : [itemKey(read)])),
  ];
  return topics.flatMap((topic) =>
    keysIn(topic).map((key) => {
      const node = tree.get(known.byContent.get(key)?.node ?? '');
      return { topic, mark: node ? markOf(node) : undefined };
    }),
  );
}
