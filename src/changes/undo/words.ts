import { many, someOf } from '../../core/counted.ts';
import type { Day } from '../../core/model/day.ts';
import type { Applied, AppliedEvent } from '../../core/model/event.ts';
import { RECORDS_FOLDER } from '../../core/model/import-record.ts';
import { IMPORT_MARK, isAssumed, type Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import { SETTINGS_FILE } from '../../core/model/settings.ts';
import { openingOf } from '../../quiz/questions/identity.ts';
import { type Effects, isMove } from './effects.ts';

/** The apply that an undo takes back. */
export interface Undoing extends Effects {
  /** The `about` of the apply's draft, if it had one. */
  about: string | undefined;
  day: Day;
  events: AppliedEvent[];
  /** The files that the apply wrote, and those that it created. */
  paths: string[];
  created: ReadonlySet<string>;
  /** The names of the settings that the apply changed. */
  settings: string[];
  /** Of the cards that the undo removes, how many were answered since the apply. */
  answered: number;
  titleOf(id: string): string;
}

/** The verb for so many things: "is", "are" or "will be". */
type Be = (count: number) => string;

const NAMED = 3;

/** Such as "Took back the import of Spanish.apkg (2026-09-15): 240 cards in 11 notes are gone." */
export function undoneText(undoing: Undoing): string {
  return `Took back ${sentenceOf(undoing, (count) => (count === 1 ? 'is' : 'are'))}`;
}

export function undoPreview(undoing: Undoing): string {
  return `This takes back ${sentenceOf(undoing, () => 'will be')}`;
}

function sentenceOf(undoing: Undoing, be: Be): string {
  const { about = subjectOf(undoing), day, answered, cards } = undoing;
  const effects = [...topicEffects(undoing, be), ...cardEffects(undoing, be), ...otherEffects(undoing, be)];
  const said = effects.length > 0 ? effects : fileEffects(undoing, be);
  const sentence = `${about} (${day})${said.length > 0 ? `: ${said.join('; ')}` : ''}.`;
  if (answered === 0) return sentence;
  const which = cards.gone.length === 1 ? 'that card' : `${answered.toLocaleString('en')} of those cards`;
  return `${sentence} You have answered ${which} since. Your answers stay in the log, and count again if you bring the same cards back.`;
}

/** What an apply was, by what it wrote. This also serves the records of earlier releases, which name nothing. */
function subjectOf(undoing: Undoing): string {
  const { events, paths, created, topics, cards, titleOf } = undoing;
  const results = events.filter((event) => event.type === 'applied');
  const suspension = events.find((event) => event.type === 'suspended');
  const changed = topics.changed.map(({ now }) => now);
  const made = topics.gone.filter(({ path }) => created.has(path));
  const has = (...types: AppliedEvent['type'][]): boolean => events.some(({ type }) => types.includes(type));
  if (created.has(SETTINGS_FILE)) return 'the setting up of this vault';
  if (paths.some((path) => path.startsWith('.'))) return 'the update of the program and its skills';
  if (isMove(undoing)) return `the move of ${topOf(made)?.title}`;
  const isImport =
    has('imported', 'balance') ||
    paths.some((path) => path.startsWith(`${RECORDS_FOLDER}/`)) ||
    made.some(({ properties }) => properties[IMPORT_MARK] !== undefined);
  if (isImport) return `the import of ${topOf([...made, ...changed])?.title ?? 'questions or their history'}`;
  if (results[0])
    return resultText(
      results[0],
      someOf(
        results.map(({ node }) => titleOf(node)),
        NAMED,
      ),
    );
  if (suspension) return `${suspension.suspended ? 'suspending' : 'resuming'} a card of ${titleOf(suspension.node)}`;
  if (has('replayed', 'redated') || paths.length === 0) return 'the repairs to your notes';
  if (made.length > 0) return `the new ${made.length === 1 ? 'topic' : 'topics'} ${titlesOf(made)}`;
  if (paths.includes(SETTINGS_FILE)) return 'the change to your settings';
  if (changed.length === 0 && paths.every((path) => path.startsWith('log/'))) return 'the log note of your session';
  const isAddition = cards.gone.length > 0 && cards.back.length === 0;
  return `the ${isAddition ? 'addition' : 'change'} to ${titlesOf(changed) || someOf(paths, NAMED)}`;
}

function resultText({ what, result, quiz }: Applied, titles: string): string {
  if (quiz !== undefined) return `the result of your quiz on ${titles}`;
  if (what === 'test') return `the result ${result} for ${titles}`;
  return `${{ study: 'your study of', hint: 'the hint on', 'give-up': 'giving up on' }[what]} ${titles}`;
}

function topicEffects(undoing: Undoing, be: Be): string[] {
  const { topics, cards, created } = undoing;
  if (created.has(SETTINGS_FILE)) return [`this folder ${be(1)} no longer a vault`];
  if (isMove(undoing)) {
    const others = topics.back.length > 1 ? `, with ${many(topics.back.length - 1, 'other note')}` : '';
    return [`${topOf(topics.back)?.path} ${be(1)} back in its place${others}`];
  }
  const deleted = cards.gone.length > 0 ? 0 : topics.gone.filter(({ path }) => created.has(path)).length;
  const states = topics.changed.flatMap(({ now, restored }) => stateOf(now, restored, be) ?? []);
  return [
    ...(deleted > 0 ? [`${many(deleted, 'note')} ${be(deleted)} gone`] : []),
    ...(topics.back.length > 0 ? [`${many(topics.back.length, 'topic')} ${be(topics.back.length)} back`] : []),
    ...(states.length > NAMED ? [`${many(states.length, 'topic')} ${be(states.length)} as before`] : states),
  ];
}

/** Null if the undo leaves the topic's place in the queue as it is. */
function stateOf(now: Node, restored: Node, be: Be): string | null {
  const { status, next_review } = restored.fields;
  if (Boolean(now.paused) !== Boolean(restored.paused)) {
    return `${now.title} ${be(1)} ${restored.paused ? 'paused again' : 'no longer paused'}`;
  }
  if (now.fields.status === status && now.fields.placed !== restored.fields.placed) {
    return `${now.title} ${be(1)} ${restored.fields.placed === null ? 'no longer placed' : 'placed again'}`;
  }
  if (now.fields.status === status && now.fields.next_review === next_review) return null;
  return `${now.title} ${be(1)} back at "${isAssumed(restored.fields) ? 'assumed' : status}"${next_review === null ? '' : `, due on ${next_review}`}`;
}

function cardEffects({ cards, topics, created, titleOf }: Undoing, be: Be): string[] {
  const said = (questions: readonly Question[], what: string): string[] => {
    const [first, second] = questions;
    if (first === undefined) return [];
    if (second === undefined) return [`the card ${openingOf(first.prompt)} ${be(1)} ${what}`];
    const notes = new Set(questions.map(({ node }) => node));
    const only = first.node === null ? first.bank?.file : titleOf(first.node);
    return [
      `${many(questions.length, 'card')} in ${notes.size > 1 ? many(notes.size, 'note') : only} ${be(2)} ${what}`,
    ];
  };
  // Under other settings a note stays where it is, but is no topic.
  const kept = new Set(topics.gone.flatMap(({ id, path }) => (created.has(path) ? [] : id)));
  const isKept = ({ node }: Question): boolean => kept.has(node ?? '');
  return [
    ...said(
      cards.gone.filter((card) => !isKept(card)),
      'gone',
    ),
    ...said(cards.gone.filter(isKept), 'no longer studied, though no note is deleted'),
    ...said(cards.back, 'back'),
    ...said(cards.reworded, 'worded as before'),
  ];
}

function otherEffects({ events, paths, settings }: Undoing, be: Be): string[] {
  const reviews = events.reduce((sum, event) => sum + (event.type === 'imported' ? event.reviews.length : 0), 0);
  const said = (what: string, isMeant: (event: AppliedEvent) => boolean): string[] => {
    const count = paths.length === 0 ? events.filter(isMeant).length : 0;
    return count === 0 ? [] : [`${count === 1 ? 'the card' : many(count, 'card')} ${be(count)} ${what}`];
  };
  return [
    ...(reviews > 0 ? [`${many(reviews, 'imported review')} ${be(reviews)} no longer counted`] : []),
    ...said('asked again', (event) => event.type === 'suspended' && event.suspended),
    ...said('suspended again', (event) => event.type === 'suspended' && !event.suspended),
    ...said('scheduled as before', (event) => event.type === 'reset'),
    ...(settings.length > 0 ? [`${someOf(settings, NAMED)} ${be(settings.length)} as before`] : []),
  ];
}

function fileEffects({ paths, created }: Undoing, be: Be): string[] {
  const said = (files: readonly string[], what: string): string[] => {
    if (files.length === 0) return [];
    return [`${files.length > NAMED ? many(files.length, 'file') : files.join(', ')} ${be(files.length)} ${what}`];
  };
  return [
    ...said(
      paths.filter((path) => created.has(path)),
      'gone',
    ),
    ...said(
      paths.filter((path) => !created.has(path)),
      'as before',
    ),
  ];
}

/** The top of a branch has its shortest path. */
function topOf(nodes: readonly Node[]): Node | undefined {
  return nodes.toSorted((a, b) => a.path.length - b.path.length)[0];
}

function titlesOf(nodes: readonly Node[]): string {
  return someOf(
    nodes.map(({ title }) => title),
    NAMED,
  );
}
