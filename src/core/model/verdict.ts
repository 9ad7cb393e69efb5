/** What a judge may say. A skipped question, and one with no stored answer, get their verdict by rule. */
export const GRADES = ['correct', 'partial', 'incorrect', 'slip'] as const;
export type Grade = (typeof GRADES)[number];
export const VERDICTS = [...GRADES, 'skipped', 'unmarked'] as const;
export type Verdict = (typeof VERDICTS)[number];
/** How a card went, by the learner's own account. */
export const RATINGS = ['again', 'hard', 'good', 'easy'] as const;
export type Rating = (typeof RATINGS)[number];
export const CAUSES = ['gap', 'misconception'] as const;

/** A number is stated on the scale, `sure` and `unsure` are stated too, and the rest are read from the wording. */
export const SURENESS = [1, 2, 3, 4, 'sure', 'unsure', 'high', 'medium', 'low', 'guess'] as const;
export type Sureness = (typeof SURENESS)[number];
