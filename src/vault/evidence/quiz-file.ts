import fs from 'node:fs';
import { join } from 'node:path';
import { LstackError } from '../../core/errors.ts';
import type { Stamp } from '../../core/model/event.ts';
import { type QuizEvent, quizEventSchema, stampSchema } from '../../core/model/quiz-event.ts';
import { type Quiz, quizOf } from '../../quiz/proctor/state.ts';
import { unlessMissing } from '../disk.ts';
import { writeFile } from '../write/file.ts';
import { appendEvents, eventLinesIn, evidencePath, readEvidenceText } from './file.ts';
import { FullLines, shortLines } from './review-lines.ts';

/** Names the quiz that this device started last, open or not. */
const POINTER = '.lstack/state/quiz';

/** Anything else could lead out of the evidence folder. */
export function isQuizId(id: string): boolean {
  return /^[\w-]+$/.test(id);
}

/** Null when this device has started none, or its file has been deleted. */
export function latestQuiz(root: string): Quiz | null {
  const id = unlessMissing(() => fs.readFileSync(join(root, POINTER), 'utf8').trim());
  return id ? readQuiz(root, id) : null;
}

export function setLatestQuiz(root: string, id: string): void {
  writeFile(root, POINTER, `${id}\n`, { durable: true });
}

export function requireQuiz(root: string, id?: string): Quiz {
  const quiz = id === undefined ? latestQuiz(root) : readQuiz(root, id);
  if (quiz !== null) return quiz;
  if (id === undefined)
    throw new LstackError('out_of_order', 'No quiz is open. Begin one with `proctor start <node>`.');
  throw new LstackError('not_found', `${evidencePath(id)} holds no quiz.`, {
    action: 'due',
    meaning: 'see the quizzes that wait',
  });
}

export function appendToQuiz(root: string, { started }: Quiz, events: readonly (QuizEvent & Stamp)[]): void {
  appendEvents(root, started.quiz, started.conduct.review ? shortLines(events) : events);
}

/** The quiz that was read last. A move reads its file several times, and late in a review is ten times as quick with this. */
let known: { text: string; lines: FullLines; events: Map<string, QuizEvent & Stamp> } | undefined;

/** Lines of a type that this version does not know are passed over. */
export function readQuiz(root: string, id: string): Quiz | null {
  if (!isQuizId(id)) return null;
  const text = readEvidenceText(root, id);
  // On so long a text, `startsWith` takes many times as long.
  if (!known?.text.endsWith('\n') || text.slice(0, known.text.length) !== known.text) {
    known = { text: '', lines: new FullLines(text), events: new Map() };
  }
  const { lines, events } = known;
  for (const line of eventLinesIn(text, id, known.text.length).flatMap((one) => lines.eventsOf(one))) {
    const stamp = stampSchema.safeParse(line);
    const event = quizEventSchema.safeParse(line);
    if (stamp.success && event.success) events.set(stamp.data.id, { ...stamp.data, ...event.data });
  }
  known.text = text;
  const [started, ...later] = events.values();
  return started?.type === 'started' && started.quiz === id ? quizOf(started, later) : null;
}
