import { tagsOf, withTags } from '../../../changes/node/card-tags.ts';
import { deleteCards } from '../../../changes/node/many-cards.ts';
import { changeNode } from '../../../changes/node/node-change.ts';
import { many } from '../../../core/counted.ts';
import type { Question } from '../../../core/model/question.ts';
import { uniqueTags, withoutTags } from '../../../core/model/tags.ts';
import { cardQuestion } from '../../../quiz/questions/card-question.ts';
import type { Vault } from '../../../vault/read/open.ts';
import { alongWith, type CardsChange, inNotes, left } from './chosen.ts';

/** Deletes what was chosen and nothing else: a cloze keeps its other gaps, and a two-way card goes whole or not at all. */
export function deleteChosen(vault: Vault, chosen: readonly Question[]): CardsChange {
  const { notes, leftOut } = inNotes(vault, chosen);
  const changed: Question[] = [];
  let [oneWay, gaps, texts] = [0, 0, 0];
  const parts = notes.flatMap(({ file, note, cards, written }) => {
    const gone = written.flatMap(({ cloze, cards: all }) => {
      const own = all.filter((card) => cards.has(card));
      if (own.length === all.length) texts += Number(cloze !== null);
      else if (cloze !== null) gaps += own.length;
      else {
        oneWay += own.length;
        return [];
      }
      return own;
    });
    if (gone.length === 0) return [];
    for (const card of gone) changed.push(cardQuestion(card, file.node.id));
    const { note: after, events } = deleteCards(file.node.id, note, new Set(gone));
    return changeNode(file, { text: after.text, events }) ?? [];
  });
  return {
    say: (cards) => [`Delete ${cards}`, `deleting ${cards}`],
    changed,
    parts,
    effects: [
      'Your past answers stay in the log.',
      ...(gaps > 0 ? [`Gaps whose words stay, as their cloze has other gaps: ${gaps}.`] : []),
      ...(texts > 0 ? [`The whole text of ${many(texts, 'cloze')} is deleted, as no gap is left.`] : []),
    ],
    leftOut: [
      ...left(oneWay, 'Only one direction of a two-way card matches. To stop that direction, suspend it'),
      ...leftOut,
    ],
  };
}

export function retagChosen(
  vault: Vault,
  chosen: readonly Question[],
  added: readonly string[],
  removed: readonly string[],
): CardsChange {
  const { notes, leftOut } = inNotes(vault, chosen);
  const changed: Question[] = [];
  let same = 0;
  const parts = notes.flatMap(({ file, note, cards, written }) => {
    const wanted = written.flatMap((one) => {
      const tags = uniqueTags([...withoutTags(tagsOf(one), removed), ...added]);
      if (tags.toSorted().join(' ') === tagsOf(one).toSorted().join(' ')) {
        same += one.cards.filter((card) => cards.has(card)).length;
        return [];
      }
      for (const card of one.cards) changed.push(cardQuestion(card, file.node.id));
      return [[one, tags] as const];
    });
    return changeNode(file, { text: withTags(note, new Map(wanted)).text }) ?? [];
  });
  return {
    say: (cards) => [`Change the tags of ${cards}`, `the change to the tags of ${cards}`],
    changed,
    parts,
    effects: [
      ...(added.length > 0 ? [`Added: ${added.join(' ')}`] : []),
      ...(removed.length > 0 ? [`Removed: ${removed.join(' ')}`] : []),
      ...alongWith(changed, chosen),
    ],
    leftOut: [...left(same, 'The tags are so already'), ...leftOut],
  };
}
