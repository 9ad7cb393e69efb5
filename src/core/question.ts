import * as z from 'zod/mini';

export const QUESTION_TYPES = [
  'choice',
  'true_false',
  'fill_blank',
  'subjective',
  'code',
  'code_prediction',
  'diagram',
] as const;
export type QuestionType = (typeof QUESTION_TYPES)[number];

const text = z.optional(z.string());
const texts = z.optional(z.array(z.string()));

/** A question of any origin, whole, as a quiz's evidence keeps it. */
export const questionSchema = z.object({
  /** Its node or bank file, `#`, and its own id there. */
  id: z.string(),
  node: z.nullable(z.string()),
  origin: z.enum(['card', 'term', 'bank', 'fresh']),
  type: z.enum(QUESTION_TYPES),
  prompt: z.string(),
  /** Null when nobody gave one. Of a choice, the text of the right options. */
  answer: z.nullable(z.string()),
  /** Of a choice: its options without labels, and the places of the right ones, from 0. */
  options: texts,
  right: z.optional(z.array(z.number())),
  truth: z.optional(z.boolean()),
  /** Other answers that match by rule. */
  accepted: texts,
  keywords: texts,
  explanation: text,
  hint: text,
  /** What the question asks the learner to do, such as `discriminate` or `find_error`. */
  form: text,
  /** For the judge alone: expected behaviour, tests, or how to work out a diagram. */
  guidance: text,
});
export type Question = z.infer<typeof questionSchema>;
