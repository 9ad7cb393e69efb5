import * as z from 'zod/mini';

// A reply may hold more keys than its schema names: quiz styles add their own, and so may a later version.

export const text = z.string();
export const texts = z.array(text);
export const textOrNull = z.nullable(text);
export const count = z.number();
export const flag = z.boolean();

export const proposing = z.object({
  proposal: textOrNull.check(z.describe('The id for `apply` or `discard`; null when nothing would change.')),
  preview: text.check(z.describe('Show this to the learner word for word.')),
  parts: z.array(z.object({ key: text, preview: text })),
  applied: flag,
  warnings: texts,
});

export const unreadable = z.array(z.object({ path: text, line: count, message: text }));

export const stepReply = z.object({
  quiz: text,
  phase: text,
  next_step: text.check(z.describe('What to do now.')),
  total: count,
});

export const slots = z.array(z.object({ slot: count, node: textOrNull, brief: text, prose: text, sources: texts }));

export const overview = z.extend(stepReply, {
  style: text,
  title: text,
  scored: flag,
  answered: count,
  notes: texts,
  slots,
  other_prompts: texts,
});

const assets = z.array(z.object({ path: text, markdown: text }));

export const asking = z.object({
  number: count,
  type: text,
  assets,
  prompt: text,
  options: texts,
  node: textOrNull,
  label: textOrNull,
  hint: textOrNull,
  confidence: text,
});

export const marking = z.object({
  key: textOrNull.check(z.describe('Null until it may be shown.')),
  verdict: textOrNull,
  explanation: textOrNull,
  assets,
  remarks: texts,
});

export const marked = z.extend(stepReply, marking.shape);
