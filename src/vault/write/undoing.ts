import { changedLines } from '../../changes/preview.ts';
import { type Contents, effectsOf } from '../../changes/undo/effects.ts';
import type { Undoing } from '../../changes/undo/words.ts';
import { type Day, dayAt } from '../../core/model/day.ts';
import type { Node } from '../../core/model/node.ts';
import { isWithinFolder } from '../../core/model/paths.ts';
import type { Question } from '../../core/model/question.ts';
import { SETTINGS_FILE, type Settings } from '../../core/model/settings.ts';
import { Tree } from '../../core/model/tree.ts';
import { termCards } from '../../markdown/body/entries.ts';
import { cardsOf } from '../../markdown/cards/cards.ts';
import { cardReaderOf } from '../../markdown/cards/readers.ts';
import { decodeLoosely } from '../../markdown/encoding.ts';
import { isReadable, readNode } from '../../markdown/read-node.ts';
import { readSettings } from '../../markdown/settings/read.ts';
import { readBank } from '../../quiz/bank/bank.ts';
import { Owners } from '../../quiz/bank/owners.ts';
import { cardQuestion } from '../../quiz/questions/card-question.ts';
import { eventsIn, readEvidence } from '../evidence/history.ts';
import { isBankFile } from '../read/banks.ts';
import { loadNodes } from '../read/nodes.ts';
import type { Vault } from '../read/open.ts';
import { TopicScope } from '../read/topic-scope.ts';
import type { UndoRecord } from './undo-record.ts';

/** What taking this apply back would do, found by comparing the vault with what the record would restore. */
export function undoingOf(vault: Vault, record: UndoRecord): Undoing {
  const { store, tree } = vault;
  const steps = record.steps.toReversed();
  const textNow = (path: string): string => decodeLoosely(store.read(path) ?? new Uint8Array());
  const restored = new Map(steps.map(({ path, after }) => [path, after]));
  const textThen = (path: string): string => decodeLoosely(restored.get(path) ?? new Uint8Array());

  const notesNow = tree.nodes.filter(({ isFolder }) => !isFolder);
  const notesThen = restored.get(SETTINGS_FILE) === null ? [] : notesAfterUndo(vault, restored);
  const banks = [...restored.keys()].filter(isBankFile);
  const effects = effectsOf(
    contentsOf(vault, notesNow, notesThen, banks, textNow),
    contentsOf(vault, notesThen, notesNow, banks, textThen),
  );

  const name = `${record.quiz === undefined ? '' : `${record.quiz}.`}${record.apply}.jsonl`;
  const events = eventsIn(readEvidence(store, record.hasEvents ? [name] : []).files).filter(
    (event) => event.type !== 'wording' && event.type !== 'undone' && 'apply' in event,
  );
  return {
    ...effects,
    about: record.about,
    day: record.day ?? events[0]?.day ?? dayOfApply(record.apply, vault),
    events,
    paths: [...restored.keys()],
    created: new Set(steps.filter(({ after }) => after === null).map(({ path }) => path)),
    settings: restored.get(SETTINGS_FILE) ? settingsChanged(textNow(SETTINGS_FILE), textThen(SETTINGS_FILE)) : [],
    answered: answeredSince(vault, effects.cards.gone, record.day),
    titleOf: (id) => (tree.get(id) ?? effects.topics.back.find((node) => node.id === id))?.title ?? id,
  };
}

/**
 * How many of `questions` were answered on or after `day`. A record from before 1.2.0 has no day, and then any answer
 * counts.
 */
function answeredSince({ evidence }: Vault, questions: readonly Question[], day: Day | undefined): number {
  return questions.filter(({ id }) => {
    const latest = evidence().totals.cards.get(id)?.countedOn ?? null;
    return latest !== null && latest >= (day ?? latest);
  }).length;
}

/** The topics as the undo would leave them. Restoring `lstack.yaml` can change which notes are topics. */
function notesAfterUndo(vault: Vault, restored: ReadonlyMap<string, Uint8Array | null>): Node[] {
  const { store, tree } = vault;
  const yaml = restored.get(SETTINGS_FILE);
  const settings: Settings = yaml ? readSettings(decodeLoosely(yaml)).settings : vault.settings;
  const scope = new TopicScope(store, settings);
  const untouched = (scope.key === new TopicScope(store, vault.settings).key ? tree : loadNodes(store, settings).tree)
    .nodes;
  const rewritten = [...restored].flatMap(([path, bytes]) => {
    const isListed = scope.tops.some((top) => top === '' || isWithinFolder(top, path)) && !/(?:^|\/)\./.test(path);
    if (bytes === null || !isListed || !/\.md$/i.test(path)) return [];
    const text = decodeLoosely(bytes);
    return scope.wouldBeTopic(path, text) ? [readNode(path, text, settings.layout)] : [];
  });
  return [
    ...untouched.filter(({ path, isFolder }) => !isFolder && !restored.has(path)),
    ...rewritten.filter(isReadable),
  ];
}

/**
 * One side of the comparison: the `notes` that are missing or different in `others`, with their cards and the items of
 * `banks`.
 */
function contentsOf(
  { cardSyntax }: Vault,
  notes: Node[],
  others: readonly Node[],
  banks: readonly string[],
  textOf: (path: string) => string,
): Contents {
  const byPath = new Map(others.map((node) => [node.path, node]));
  const nodes = notes.filter(({ path, text, layout }) => {
    const other = byPath.get(path);
    return other?.text !== text || other.layout.cards !== layout.cards;
  });
  const cards = nodes.flatMap((node) =>
    [...cardsOf(node, cardSyntax).cards, ...(cardReaderOf(node.layout).readsProse ? [] : termCards(node))].map((card) =>
      cardQuestion(card, node.id),
    ),
  );
  if (banks.length === 0) return { nodes, questions: cards };
  const owners = new Owners(new Tree(notes, []));
  const items = banks.flatMap((file) => readBank(textOf(file), { file, owners, findAsset: String }).questions);
  return { nodes, questions: [...cards, ...items] };
}

function settingsChanged(now: string, then: string): string[] {
  return [...new Set(changedLines(now, then).flatMap((line) => /^[+-]\s+([\w.]+): *\S/.exec(line)?.[1] ?? []))];
}

/** An apply's id begins with its time. */
function dayOfApply(apply: string, { settings, today }: Vault): Day {
  const time = new Date(apply.replace(/^(\d{4})(\d\d)(\d\dT\d\d)(\d\d).*/, '$1-$2-$3:$4Z'));
  return Number.isNaN(time.getTime()) ? today : dayAt(time, settings.day_starts_at);
}
