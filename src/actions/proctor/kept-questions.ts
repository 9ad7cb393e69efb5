import { createFile, replaceFile } from '../../changes/file-change.ts';
import type { Part } from '../../changes/proposal.ts';
import { isFreshId, keptBankOf, questionId, wordingId } from '../../core/model/card-id.ts';
import type { Linked } from '../../core/model/event.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { speaker } from '../../locales/wording.ts';
import { decodeOrRefuse } from '../../markdown/encoding.ts';
import type { History } from '../../progress/history.ts';
import { idSinceQuiz } from '../../progress/renames.ts';
import { appendItems } from '../../quiz/bank/append.ts';
import { Owners } from '../../quiz/bank/owners.ts';
import type { Quiz } from '../../quiz/proctor/flow.ts';
import { bankItemOf, itemsToKeep } from '../../quiz/proctor/keep.ts';
import { openVault } from '../../vault/read/open.ts';
import { withOrdinaryNotes } from '../../vault/read/ordinary-notes.ts';
import { bankFile } from '../../vault/read/problem-files.ts';
import type { SettingsAt } from '../../vault/read/settings.ts';

/**
 * The part of a quiz's preview that keeps its fresh questions, or null if none is left to keep. They go in a bank, where
 * any type of question fits and no text is card syntax. Each quiz has its own, so two devices never write one file.
 */
export function keptQuestionsPart(at: SettingsAt, quiz: Quiz, { renames }: History): Part | null {
  const wanted = itemsToKeep(quiz);
  if (wanted.length === 0) return null;
  const { quiz: id, language } = quiz.started;
  const { path, bytes } = bankFile(at.store, keptBankOf(id));
  const before = bytes === null ? '' : decodeOrRefuse(path, bytes);
  const kept = wanted
    .map(({ question, parallel }) => ({
      item: bankItemOf({ ...question, node: question.node && idSinceQuiz(renames, id, question.node) }),
      askedAs: parallel !== undefined && isFreshId(parallel) ? [question.id, parallel] : [question.id],
    }))
    .filter(({ item }) => !before.includes(item.id));
  if (kept.length === 0) return null;
  // An ordinary note becomes a topic only when its own part of the preview is written.
  const { tree } = withOrdinaryNotes(
    openVault(at),
    quiz.started.nodes.map((node) => node.path),
  );
  const around = { file: path, owners: new Owners(tree), findAsset: (): null => null };
  const items = kept.map(({ item }) => item);
  const { text } = appendItems(before, items, {}, around);
  const part = bytes === null ? createFile(path, text) : replaceFile(path, bytes, text);
  const notes = [speaker(QUIZ_WORDS, language)((w) => w.keepsQuestions(kept.length))];
  // The links give each item the answers that its question has had, and so its mistake and its due day.
  const events = kept.flatMap(({ item, askedAs }) =>
    askedAs.map(
      (fresh): Linked => ({ type: 'linked', from: wordingId(fresh, ''), to: wordingId(questionId(path, item.id), '') }),
    ),
  );
  return { ...part, changes: part.changes.map((change) => ({ ...change, notes })), events };
}
