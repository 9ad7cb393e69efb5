import { isKeptId } from '../../core/model/card-id.ts';
import type { Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import type { Planned } from '../../core/model/quiz-event.ts';
import { type OtherKeys, otherKeysAmong } from '../marking/other-cards.ts';
import { embedsOf, type ReadEmbed } from '../questions/embeds.ts';
import { shuffleOptions } from '../questions/shuffle-options.ts';
import { isLogged, wordingsOf } from '../questions/wording.ts';
import type { Material } from './style.ts';

/** Gives a question as it will be asked, with what marking and logging it need from the rest of the vault. */
export function preparer(
  material: Material,
  readEmbed: ReadEmbed,
): (question: Question) => Planned & { question: Question } {
  const similarTo = similarFinder(material);
  return (stored) => {
    const { beside = [], ...otherKeys } = similarTo(stored);
    // Tags can name the answer, and can be longer than the card.
    const { tags: _tags, ...question } = { ...stored, ...otherKeys };
    const path = stored.bank?.file ?? material.tree.get(stored.node ?? '')?.path ?? '';
    // An agent's words stay as they were first asked, and draw in no note.
    const embeds = isKeptId(stored.id) ? undefined : embedsOf(question, path, readEmbed);
    return {
      question: shuffleOptions({ ...question, embeds }, material.random),
      unlogged: isLogged(stored, material.totals.cards.get(stored.id)) ? undefined : beside,
    };
  };
}

/** What a question's neighbours mean for it: other keys that are right too, and the similar cards to log `beside` it. */
type Similar = ReturnType<OtherKeys> & { beside?: string[] };

/** Finds each question's `Similar`, which is mostly empty. The card index caches it for a note's cards. */
function similarFinder({ tree, stock }: Material): (question: Question) => Similar {
  const byNode = new Map<string | null, Record<string, Similar>>();
  const similarIn = (node: Node): Record<string, Similar> => {
    const { questions, terms } = stock.catalog.index.questionsOf(node);
    const all = [...questions, ...stock.stored(node).filter(({ bank }) => bank), ...terms];
    const otherKeys = otherKeysAmong(all);
    const beside = new Map(wordingsOf(all, () => all).map((wording) => [wording.question, wording.beside]));
    const similar = all.map((question): [string, Similar] => [
      question.id,
      { ...otherKeys(question), beside: beside.get(question.id) },
    ]);
    return Object.fromEntries(similar.filter(([, own]) => Object.values(own).some(Boolean)));
  };
  return ({ id, node: name }) => {
    const node = tree.get(name ?? '');
    if (node && !byNode.has(name)) {
      byNode.set(
        name,
        stock.hasBankItems(node) ? similarIn(node) : stock.catalog.memo(node.id, 'similar', '', () => similarIn(node)),
      );
    }
    return byNode.get(name)?.[id] ?? {};
  };
}
