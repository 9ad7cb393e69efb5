import * as z from 'zod/mini';
import { previewOf } from '../../changes/preview.ts';
import type { FileChange, Part } from '../../changes/proposal.ts';
import { LstackError } from '../../core/errors.ts';
import { hashText } from '../../core/hash.ts';
import type { Language } from '../../core/model/settings.ts';
import { PLACEMENT_WORDS } from '../../locales/placement.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { speaker } from '../../locales/wording.ts';
import { scoreOf } from '../../quiz/proctor/tally.ts';
import { readSourceTypes, savedScope, scopeValue } from '../../quiz/styles/exam/scope.ts';
import type { Remarks } from '../../quiz/styles/style.ts';
import { styleNamed } from '../../quiz/styles/styles.ts';
import { requireQuiz } from '../../vault/evidence/quiz-file.ts';
import { readTotals } from '../../vault/evidence/totals.ts';
import { readText } from '../../vault/read/files.ts';
import { openSettings } from '../../vault/read/settings.ts';
import type { Store } from '../../vault/store.ts';
import { undoableApply } from '../../vault/write/undo-record.ts';
import { notebookPath } from '../../views/notebook.ts';
import { action } from '../action.ts';
import { apply, discard, type UndoReply, undo, undoNamed } from '../edit/decide.ts';
import { unappliedQuizzes } from '../look/unapplied.ts';
import { finish } from './finish.ts';
import type { NodeResult } from './outcome.ts';
import { outcomeOf, titleOfPart } from './outcome.ts';

interface ShownPart {
  key: string;
  title: string;
  preview: string;
  changes: FileChange[];
  /** The parts that this one stands for, where a quiz is decided as one. */
  covers?: ShownPart[];
}

export interface Results {
  quiz: string;
  title: string;
  style: string;
  scope: string | null;
  repeats: boolean;
  language: Language;
  score: { correct: number; total: number };
  marks?: Remarks['marks'];
  headline?: Remarks['headline'];
  debrief: string[];
  /** The page that keeps the quiz's questions and feedback, if there is one. */
  notebook: string | null;
  nodes: NodeResult[];
  /** The changes that are still to be written, as they would be written now. */
  parts: ShownPart[];
  /** A hash of `parts`, by which `decideQuiz` knows that it writes what the learner saw. */
  preview: string;
  /** The proposal that waits for a yes or a no, if one does. */
  pending: string | null;
  /** The titles of the nodes that have the result already. */
  written: string[];
  /** The latest apply on this device, if it was this quiz's. */
  undoable: string | null;
  /** Absent once the scope is the saved one. */
  keep_scope?: Remarks['keep_scope'];
}

/** The key of the one part that stands for all, where a quiz is decided as one. No topic has this id. */
const WHOLE_QUIZ = '/';

function shownAs(key: string, title: string, parts: Part[]): ShownPart {
  return { key, title, preview: previewOf({ parts }), changes: parts.flatMap(({ changes }) => changes) };
}

/** A declined result moves no date and places no topic, so only its score is left to tell. */
function declined(node: NodeResult, language: Language): NodeResult[] {
  const { title, correct, total } = node;
  const line = speaker(QUIZ_WORDS, language)((w) => w.practised(title, `${correct}/${total}`));
  return total === 0 ? [] : [{ ...node, line }];
}

const quizInput = z.string().check(z.describe("A finished quiz's id."));

/** A finished quiz with an up-to-date preview. Unlike `finish` it writes nothing, so it can be looked at freely. */
export const results = action(z.strictObject({ quiz: quizInput }), (context, input): Results => {
  const at = openSettings(context);
  const quiz = requireQuiz(at.store, input.quiz);
  if (quiz.ended !== 'finished')
    throw new LstackError('out_of_order', 'That quiz was not finished, so it has no result.');
  const { title, style, scope, language } = quiz.started;
  const { nodes, parts, unwritten, written, debrief } = outcomeOf(at, quiz);
  const titleOf = (key: string): string => titleOfPart(key, nodes, language);
  const latest = undoableApply(at.store);
  const offer = debrief?.keep_scope;
  const notebook = notebookPath(input.quiz, at.settings.layout);
  const each = parts.map((part) => shownAs(part.key, titleOf(part.key), [part]));
  const all = speaker(PLACEMENT_WORDS, language)((w) => w.allTopics(parts.length));
  const pending = unappliedQuizzes(at.store).find((one) => one.quiz === input.quiz)?.proposal ?? null;
  return {
    quiz: input.quiz,
    title,
    style,
    scope,
    repeats: styleNamed(style)?.repeats === true,
    language,
    score: debrief?.sitting ?? scoreOf(quiz),
    marks: debrief?.marks,
    headline: debrief?.headline,
    debrief: debrief?.lines ?? [],
    notebook: readText(at.store, notebook) === null ? null : notebook,
    nodes: nodes.flatMap((node) => (pending === null && unwritten.has(node.id) ? declined(node, language) : node)),
    parts: quiz.flow.decidesAsOne && parts.length > 1 ? [{ ...shownAs(WHOLE_QUIZ, all, parts), covers: each }] : each,
    preview: hashOfParts(parts),
    pending,
    written: [...written].map(titleOf),
    undoable: latest?.quiz === input.quiz ? latest.apply : null,
    keep_scope: offer && isSaved(at.store, offer.source_type) ? undefined : offer,
  };
});

/** Writes the chosen nodes in one apply, so that one undo takes the quiz back, and declines the others. */
export const decideQuiz = action(
  z.strictObject({
    quiz: quizInput,
    preview: z.string().check(z.describe('The preview that the learner saw, as `results` named it.')),
    only: z.array(z.string()).check(z.describe('The topics to write.')),
  }),
  (context, { quiz, preview, only }): { warnings: string[] } =>
    context.store.exclusive(() => {
      const now = results(context, { quiz });
      if (now.pending === null) throw new LstackError('out_of_order', 'That preview was decided already.');
      if (only.length === 0) {
        discard(context, { proposal: now.pending });
        return { warnings: [] };
      }
      if (now.preview !== preview) {
        throw new LstackError('stale', 'A note changed after the preview, so nothing was written. Look at it again.');
      }
      const { proposal } = finish(context, { quiz });
      if (proposal === null) return { warnings: [] };
      const { pending, warnings } = apply(context, { proposal, only: only.includes(WHOLE_QUIZ) ? undefined : only });
      if (pending.length > 0) discard(context, { proposal });
      return { warnings };
    }),
);

/** Takes back the apply of a quiz's results, and proposes them again so that the learner can decide anew. */
export const undoQuiz = action(
  z.strictObject({ quiz: quizInput, apply: z.string().check(z.describe('As `results` gave it in `undoable`.')) }),
  (context, input): { warnings: string[] } =>
    context.store.exclusive(() => {
      const { warnings } = undoNamed(context, { apply: input.apply });
      finish(context, { quiz: input.quiz });
      return { warnings };
    }),
);

/** Any undo. If it takes back a quiz's results, they wait for a decision again, as after `undoQuiz`. */
export const undoAndReoffer = action(
  undo.input,
  (context, input): UndoReply =>
    context.store.exclusive(() => {
      const quiz = undoableApply(context.store)?.quiz;
      const reply = undo(context, input);
      try {
        if (reply.undone && quiz) finish(context, { quiz });
      } catch (error) {
        // The undo stands, even if the quiz's file is gone.
        if (!(error instanceof LstackError)) throw error;
      }
      return reply;
    }),
);

function hashOfParts(parts: readonly Part[]): string {
  return hashText(JSON.stringify(parts.map(({ changes, writes }) => [changes, writes.map(({ before }) => before)])));
}

function isSaved(store: Store, types: string[]): boolean {
  return scopeValue(readSourceTypes(types)) === scopeValue(savedScope(readTotals(store).totals));
}
