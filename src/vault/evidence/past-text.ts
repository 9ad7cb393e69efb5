import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import type { Histories, PastText } from '../../lint/rule.ts';
import type { Totals } from '../../progress/totals.ts';
import { parseJson } from '../disk.ts';
import { readEvidenceText } from './file.ts';
import { readHistory } from './history.ts';
import { isQuizId, readQuiz } from './quiz-file.ts';

const textSchema = z.object({
  prompt: z.string(),
  answer: z.nullable(z.string()),
  accepted: z.optional(z.array(z.string())),
});
const startSchema = z.object({ items: z.array(z.object({ question: z.optional(textSchema) })) });

/** No file is read before it is needed, and none twice. */
export function pastTextReader(root: string, totals: Totals): Histories['textOf'] {
  const starts = new Map<string, z.infer<typeof startSchema> | undefined>();
  let imported: Map<string | null, string | undefined> | undefined;
  const asked = (quiz: string, item: number): PastText | undefined => {
    if (!starts.has(quiz)) {
      // The first line holds all questions but those that replaced a voided one, and is far quicker than the whole.
      const [first = ''] = readEvidenceText(root, quiz).split('\n', 1);
      starts.set(quiz, startSchema.safeParse(parseJson(first.trim())).data);
    }
    const planned = starts.get(quiz)?.items[item - 1]?.question;
    return planned ?? readQuiz(root, quiz)?.items.find((one) => one.item === item)?.question;
  };
  return (id) => {
    const memory = totals.cards.get(id);
    if (memory === undefined) return null;
    if (memory.askedIn === undefined) {
      imported ??= new Map(
        readHistory(root).imported.flatMap((one) => (one.prompt ? [[one.question, one.prompt]] : [])),
      );
      const prompt = imported.get(id);
      return typeof prompt === 'string' ? { prompt, answer: null } : null;
    }
    try {
      return (isQuizId(memory.askedIn[0]) && asked(...memory.askedIn)) || null;
    } catch (error) {
      // A file that cannot be read has a finding of its own.
      if (error instanceof LstackError) return null;
      throw error;
    }
  };
}
