import { isToLearn } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import { MOCK_WORDS } from '../../locales/mock.ts';
import { speaker } from '../../locales/wording.ts';
import { marksOf } from '../proctor/marks.ts';
import { titlesOf } from './picking.ts';
import type { Material } from './style.ts';

type Worth = Pick<Question, 'node' | 'marks'>;

interface Unstudied {
  notes: string[];
  /** `share` is of the marks. */
  unstudied: { questions: number; share: number; nodes: string[] };
}

/** How much of a paper is on topics that the learner has not begun, so that a low score is no surprise. */
export function unstudiedIn(questions: readonly Worth[], { tree, settings }: Material): Unstudied {
  const isNew = ({ node }: Worth): boolean => {
    const topic = node === null ? undefined : tree.get(node);
    return topic !== undefined && isToLearn(topic.fields);
  };
  const some = questions.filter(isNew);
  const nodes = [...new Set(some.flatMap(({ node }) => tree.get(node ?? '') ?? []))];
  const sum = (among: readonly Worth[]): number => among.reduce((marks, one) => marks + marksOf(one), 0);
  const percent = Math.round((100 * sum(some)) / sum(questions));
  const note = speaker(
    MOCK_WORDS,
    settings.language,
  )((w) => w.unstudied(some.length, questions.length, percent, titlesOf(nodes)));
  return {
    notes: some.length === 0 ? [] : [note],
    unstudied: { questions: some.length, share: percent / 100, nodes: nodes.map(({ id }) => id) },
  };
}
