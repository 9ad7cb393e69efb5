import * as z from 'zod/mini';
import { type Day, isDay } from './day.ts';

const day = z.custom<Day>(isDay);

/** A card's latest review in Obsidian's Spaced Repetition plugin. Only its FSRS form tells the optional parts. */
export const pluginReviewSchema = z.object({
  day,
  due: day,
  /** In days. */
  stability: z.number().check(z.positive()),
  difficulty: z.optional(z.number()),
  lapses: z.optional(z.number()),
  missed: z.optional(z.boolean()),
});
export type PluginReview = z.infer<typeof pluginReviewSchema>;
