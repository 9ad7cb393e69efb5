import { LstackError } from '../../../core/errors.ts';
import { isImportedDeck } from '../../../core/model/deck.ts';
import { isHeading, topicsAmong } from '../../../core/model/heading.ts';
import { isPlaced, isProven, type Node } from '../../../core/model/node.ts';
import type { Planned } from '../../../core/model/quiz-event.ts';
import { prerequisiteMap } from '../../../core/placement/map.ts';
import { mostQuestions, placementOf, QUESTIONS_PER_TOPIC, RIGHT_TO_PASS } from '../../../core/placement/placement.ts';
import { PLACEMENT_WORDS } from '../../../locales/placement.ts';
import { speaker } from '../../../locales/wording.ts';
import type { QuizState } from '../../proctor/state.ts';
import { briefFor, nodesAskedFor, titlesOf } from '../picking.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Remarks, type Request, type Style } from '../style.ts';
import { type Memo, memoOf, standingOf } from './standing.ts';

/** The quiz's file holds questions for every topic of the map, so the map has a limit. */
const MOST_TOPICS = 150;

/** Finds the edge of what the learner knows. Its plan is a reserve, from which its flow picks one question at a time. */
export const placement: Style = { name: 'placement', keepsNoFresh: true, takes: ['node', 'count'], compose, debrief };

function compose({ node: scope, count, fresh }: Request, material: Material): Plan {
  const { tree, settings, stock } = material;
  const say = speaker(PLACEMENT_WORDS, settings.language);
  const asked = topicsAmong(tree, nodesAskedFor({ node: scope }, tree));
  // A placed deck would leave the daily review for tests, so it is placed only if nothing else was asked for.
  const takesDecks = asked.every((node) => isImportedDeck(tree, node));
  const isOpen = (node: Node): boolean =>
    !isProven(node.fields.status) &&
    !isPlaced(node.fields) &&
    !isHeading(tree, node) &&
    (takesDecks || !isImportedDeck(tree, node));
  const open = asked.filter(isOpen);
  if (open.length === 0)
    throw new LstackError(
      'refused',
      say((w) => w.allKnown),
    );
  const empty = new Set(open.filter((node) => !fresh && stock.testable(node) === 0));
  const tooSoon = new Set(open.filter((node) => !empty.has(node) && stock.tooSoon(node) !== null));
  const askable = new Set(open.filter((node) => !empty.has(node) && !tooSoon.has(node)));
  const topics = prerequisiteMap(tree, [...askable], isOpen, MOST_TOPICS).map(({ node, buildsOn }) => {
    const stored = askable.has(node) ? stock.forTest(node) : [];
    const items: Planned[] = stored.slice(0, QUESTIONS_PER_TOPIC).map((question) => ({ question }));
    while (fresh && askable.has(node) && items.length < QUESTIONS_PER_TOPIC)
      items.push({ slot: { node: node.id, brief: briefFor(node, items.length) } });
    return { node, buildsOn, stored, items, right: 0, missed: 0, left: items.length };
  });
  const first = topics[placementOf(topics, settings.scheduling.pass_threshold).next ?? -1];
  const canPass = topics.some(({ left, buildsOn }) => left >= RIGHT_TO_PASS || (left > 0 && buildsOn.length > 0));
  if (first === undefined || !canPass)
    throw new LstackError(
      'refused',
      say((w) => w.tooFewQuestions),
    );

  const items = [first, ...topics.filter((topic) => topic !== first)].flatMap((topic) => topic.items);
  const most = Math.min(items.length, count ?? mostQuestions(topics));
  const notes = [say((w) => w.intro(most))];
  if (topics.filter(({ node }) => askable.has(node)).length < askable.size)
    notes.push(say((w) => w.firstTopics(topics.length)));
  if (empty.size > 0) notes.push(say((w) => w.notAsked(titlesOf([...empty]))));
  if (tooSoon.size > 0) notes.push(say((w) => w.tooSoon(titlesOf([...tooSoon]))));
  return {
    title: say((w) => (scope ? w.titleOf(scope.title) : w.title)),
    scope: scope ?? null,
    conduct: { ...PLAIN_CONDUCT, min_answers: RIGHT_TO_PASS },
    items,
    unasked: topics.filter(({ left }) => left === 0).map(({ node }) => node),
    spares: topics.flatMap(({ stored }) => stored),
    fresh: items.some(({ slot }) => slot !== undefined),
    notes,
    memo: { most, map: topics.map(({ node, buildsOn }) => ({ id: node.id, buildsOn })) } satisfies Memo,
  };
}

function debrief(quiz: QuizState): Remarks {
  if (quiz.conduct.practice) return { lines: [] };
  const say = speaker(PLACEMENT_WORDS, quiz.started.language);
  const { passed, placed, next, nodes } = standingOf(quiz);
  const ready = memoOf(quiz).map.flatMap(({ buildsOn }, index) =>
    !placed.has(index) && buildsOn.every((need) => placed.has(need)) ? (nodes[index] ?? []) : [],
  );
  const lines = [say((w) => (passed.size === 0 ? w.nothingPlaced : w.summary(passed.size, placed.size - passed.size)))];
  if (ready.length > 0) lines.push(say((w) => w.startWith(titlesOf(ready))));
  if (next !== null) lines.push(say((w) => w.unfinished));
  const idsOf = (indexes: Iterable<number>): string[] => [...indexes].flatMap((index) => nodes[index]?.id ?? []);
  const assumed = idsOf([...placed].filter((index) => !passed.has(index)));
  const found = { passed: idsOf(passed), assumed, ready: ready.map(({ id }) => id), settled: next === null };
  return { headline: say((w) => w.headline(placed.size)), lines, details: { placement: found } };
}
