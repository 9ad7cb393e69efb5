import type { Day } from '../../core/model/day.ts';
import type { Question } from '../../core/model/question.ts';
import type { Settings } from '../../core/model/settings.ts';
import type { Tree } from '../../core/model/tree.ts';
import type { Totals } from '../../progress/totals.ts';
import type { Catalog } from './catalog.ts';
import { standingOf } from './standing.ts';

export interface SearchSources {
  tree: Tree;
  settings: Settings;
  today: Day;
  totals: Totals;
  catalog: Catalog;
}

export type CardState = [due: Day | null, lapses: number, suspended: boolean];

/**
 * Gives what most searches ask of a card's history. Unpacking 20,000 records takes as long as the rest of a search, so
 * each note's states are cached beside its words.
 */
export function stateReader({
  tree,
  settings,
  today,
  totals,
  catalog,
}: SearchSources): (question: Question) => CardState {
  const { retention } = settings.scheduling;
  const stateOf = (question: Question): CardState => {
    const { due, lapses, suspended } = standingOf(question, totals, today, retention);
    return [due, lapses, suspended];
  };
  const statesIn = (id: string | null): Map<Question, CardState | undefined> => {
    const node = id === null ? undefined : tree.get(id);
    if (node === undefined) return new Map();
    const { questions } = catalog.index.questionsOf(node);
    const hasPluginReviews = questions.some(({ plugin_review }) => plugin_review !== undefined);
    const key = [totals.cards.byFile.get(node.id)?.version, retention, hasPluginReviews && today].join();
    const states = catalog.index.memo(node, 'states', key, () => questions.map(stateOf), 'questions');
    return new Map(questions.map((question, at) => [question, states[at]]));
  };
  // A search goes through the cards note by note, so one note's states are enough to keep.
  let latest: { node: string | null; states: ReturnType<typeof statesIn> } | undefined;
  return (question) => {
    if (latest?.node !== question.node) latest = { node: question.node, states: statesIn(question.node) };
    return latest.states.get(question) ?? stateOf(question);
  };
}
