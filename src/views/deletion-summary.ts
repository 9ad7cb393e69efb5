import { many, someOf } from '../core/counted.ts';
import type { Node } from '../core/model/node.ts';
import { literalText } from './text.ts';

const NAMED = 8;

/** What deleting a topic touches. */
interface Deletion {
  node: Node;
  below: readonly Node[];
  /** The topics that have a file, and those of them that hold more than cards. */
  notes: readonly Node[];
  withProse: readonly Node[];
  cards: number;
  /** The banks that go, and those that stay because they hold other items too. */
  banks: { whole: readonly string[]; shared: readonly string[] };
  dependents: readonly Node[];
  /** The files in the branch's folders that are no topics. */
  filesLeft: readonly string[];
  isInQuiz: boolean;
}

/** The preview of a deletion, in Markdown. It shows no card, as a card holds its answer. */
export function deletionSummary(deletion: Deletion): string {
  const { node, below, notes, withProse, cards, banks, dependents, filesLeft, isInQuiz } = deletion;
  const named = (names: readonly string[]): string => literalText(someOf(names, NAMED));
  const titles = (nodes: readonly Node[]): string => named(nodes.map(({ title }) => title));
  const list = (lines: (string | false)[]): string => lines.flatMap((line) => (line ? `- ${line}` : [])).join('\n');
  const going = list([
    `${many(notes.length, 'note')}: ${named(notes.map(({ path }) => path))}`,
    below.length > 0 && `${many(below.length, 'topic')} below it: ${titles(below)}`,
    cards > 0 && many(cards, 'card'),
    withProse.length > 0 && `**Your own writing** in ${titles(withProse)}`,
    banks.whole.length > 0 && `The questions in ${named(banks.whole)}`,
  ]);
  const effects = list([
    dependents.length > 0 && `It is taken out of the prerequisites of ${titles(dependents)}.`,
    isInQuiz && 'Your open quiz goes on without its questions.',
    banks.shared.length > 0 && `Its questions in ${named(banks.shared)} stay in the file, without a topic.`,
    filesLeft.length > 0 && `Other files in its folder stay: ${named(filesLeft)}.`,
    'Your answers stay in the log. An undo on this device brings everything back, with its history.',
  ]);
  return [`### Delete ${titles([node])}`, 'This is deleted:', going, 'Besides:', effects].join('\n\n');
}
