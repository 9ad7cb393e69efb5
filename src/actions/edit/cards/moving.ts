import { relinker } from '../../../changes/move/references.ts';
import { type MovingCard, packCard, receiveCards } from '../../../changes/node/card-arrival.ts';
import { CarriedDefinitions } from '../../../changes/node/card-definitions.ts';
import { readCardNote } from '../../../changes/node/card-note.ts';
import { tagsWithDeck } from '../../../changes/node/cards.ts';
import { removeCards } from '../../../changes/node/many-cards.ts';
import { changeNode } from '../../../changes/node/node-change.ts';
import { unpaused } from '../../../core/model/branch.ts';
import { isDeck, isToLearn, type Node } from '../../../core/model/node.ts';
import type { Question } from '../../../core/model/question.ts';
import { once } from '../../../core/once.ts';
import { cardQuestion } from '../../../quiz/questions/card-question.ts';
import { listFiles } from '../../../vault/read/list-files.ts';
import { readNodeFile } from '../../../vault/read/node-file.ts';
import type { Vault } from '../../../vault/read/open.ts';
import { openNote } from '../../../vault/read/ordinary-notes.ts';
import { alongWith, type CardsChange, inNotes, left, unloggedWordings } from './chosen.ts';

/** Moves each card's own Markdown, so that its block id, by which an import or export knows it, goes along. */
export function moveChosen(vault: Vault, chosen: readonly Question[], name: string): CardsChange {
  const { store, cardSyntax } = vault;
  const target = readNodeFile(store, openNote(vault, name).node.path);
  const { id, path, title } = target.node;
  const home = readCardNote(target.node, cardSyntax);
  const elsewhere = chosen.filter(({ node }) => node !== id);
  const { notes, leftOut } = inNotes(vault, elsewhere);
  const relink = once(() =>
    relinker(listFiles(store, '').files, { placeOf: (file) => file }, vault.settings.layout.viewPaths),
  );
  const hashes = new Set(home.written.map(({ hash }) => hash));
  const blockIds = new Set(home.written.map(({ blockId }) => blockId));
  const definitions = new CarriedDefinitions(home);
  const moving: MovingCard[] = [];
  let [repeats, taken, bound] = [0, 0, 0];

  const sources = notes.flatMap(({ file, note, cards, written }) => {
    const relinked = definitions.from(note, (markdown) =>
      /[[<]/.test(markdown) ? relink()(note.path, markdown, 0, path) : markdown,
    );
    const going = written.flatMap((one) => {
      const count = one.cards.filter((card) => cards.has(card)).length;
      const packed = packCard(file.node.id, { note, written: one }, relinked);
      if (packed === null) bound += count;
      else if (one.blockId === null && hashes.has(packed.next.hash)) repeats += count;
      else if (one.blockId !== null && blockIds.has(one.blockId)) taken += count;
      else {
        hashes.add(packed.next.hash);
        blockIds.add(one.blockId);
        moving.push(packed);
        return one.cards;
      }
      return [];
    });
    if (going.length === 0) return [];
    const { note: after, events } = removeCards(file.node.id, note, new Set(going));
    return changeNode(file, { text: after.text, events }) ?? [];
  });

  const changed = moving.flatMap(({ from, old }) => old.cards.map((card) => cardQuestion(card, from)));
  const arrival = (): CardsChange['parts'] => {
    const { note, events } = receiveCards(target.node, home, moving, vault.settings.node_sections);
    const tags = tagsWithDeck(target.node, cardSyntax);
    // An imported history names no wording. The old words say which wording it is, so that the link can take it along.
    const all = [...unloggedWordings(vault, changed), ...events];
    const text = definitions.addTo(
      note,
      moving.map(({ markdown }) => markdown),
    );
    const part = changeNode(target, { text, properties: { ...(tags && { tags }) }, events: all });
    return part ? [part] : [];
  };
  const hasContext = moving.some(({ old }) => old.cards[0]?.context !== undefined);
  return {
    say: (cards) => [`Move ${cards} to ${title}`, `the move of ${cards} to ${title}`],
    changed,
    parts: moving.length === 0 ? [] : [...sources, ...arrival()],
    effects: [
      'Each keeps its history, due day, tags and pictures.',
      ...alongWith(changed, chosen),
      ...(hasContext ? ['The headings that a card stood under are no longer shown above it.'] : []),
      ...whenAsked(vault, target.node),
    ],
    leftOut: [
      ...left(chosen.length - elsewhere.length, `In ${title} already`),
      ...left(repeats, `${title} would have the same card twice`),
      ...left(taken, `Another card in ${title} has the same block id`),
      ...left(bound, 'The text would read differently outside its note, so move it in an editor'),
      ...leftOut,
    ],
  };
}

function whenAsked({ tree }: Vault, node: Node): string[] {
  if (node.isOrdinary) return [`This makes ${node.path} a topic: it joins your queue.`];
  if (!unpaused(tree).some(({ id }) => id === node.id)) return [`${node.title} is paused, so none is asked for now.`];
  return isToLearn(node.fields) && !isDeck(node) ? [`Any that is new waits until you have studied ${node.title}.`] : [];
}
