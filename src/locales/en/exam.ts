const items = (count: number): string => `${count} ${count === 1 ? 'item' : 'items'}`;

/** What an exam says. */
export const exam = {
  title: (parts: readonly string[]): string => `Exam: ${parts.join(', ') || 'the whole bank'}`,
  chapter: (number: number): string => `chapter ${number}`,
  fromChapter: (number: number): string => `chapter ${number} and later`,
  types: (types: readonly string[]): string => (types.length === 0 ? 'every source type' : `${types.join(', ')} only`),
  scope: {
    once: (used: string): string => `This quiz takes ${used}.`,
    standing: (used: string): string => `Your saved scope applies: ${used}. \`--source-type all\` lifts it for once.`,
    saved: (used: string): string => `Saved as your standing scope: ${used}.`,
    override: (used: string, saved: string): string =>
      `One-off override: this quiz takes ${used}. Your saved scope (${saved}) is unchanged.`,
  },
  untagged: (count: number): string => `Left out for having no source type: ${items(count)}.`,
  blocked: (id: string, why: string): string => `${id} is blocked: ${why}.`,
  moreBlocked: (count: number): string => `Blocked as well: ${items(count)}.`,
  tooFew: (count: number, wanted: number): string => `The bank has only ${items(count)} to ask here, not ${wanted}.`,
  notAll: (count: number, all: number): string => `Taking ${count} of the ${all} items that fit; --count takes more.`,
  withoutAnswers: (count: number): string => `Asked but not counted, for having no stored answer: ${items(count)}.`,
  order: {
    fill_gaps: 'Weak spots come first, from easy to hard; then the rest, from hard to easy.',
    shore_up: 'Weak spots come first, from easy to hard; then the rest, from hard to easy.',
    from_scratch: 'The questions go from easy to hard.',
  },

  gap: (gap: string): string => `**The gap:** ${gap}`,
  gaps: {
    option: (options: readonly string[]): string => `You chose what does not hold here: ${options.join('; ')}`,
    tooFewOptions: 'What you chose is right, but it is not all that is.',
    truth: (said: boolean): string => `You took the statement to be ${said}, and it is not.`,
    reason: 'Your verdict is right, but your reason does not support it.',
    keywords: (missing: readonly string[]): string => `Your answer does not mention: ${missing.join(', ')}.`,
    partial: 'Part of the stored answer is missing from yours.',
    other: 'Your answer says something other than the stored one.',
  },
  explanation: '**Explanation**',
  conventionWins: "Diagrams follow the standard algorithm here. Where your instructor's convention differs, it wins.",
  hint: (hint: string): string => `**Hint:** ${hint}`,
  pointers: {
    ideas: (ideas: readonly string[]): string => `Start from what you know of ${ideas.join(', ')}.`,
    options: 'Test each remaining option against the exact words of the question.',
    node: (title: string): string => `Recall the main idea of "${title}", and apply it a step at a time.`,
    definitions: 'Define each term in the question, then work on from those definitions.',
  },
  choices: 'Missed again. Would you like a hint, to skip and archive it, or to continue with another try?',
  archived: 'It is archived with your open mistakes, and stays there until you get it right on a later day.',
  rightLater: 'The first try is what counts, so it stays an open mistake until you get it right on a later day.',
  unmarked: 'The bank has no answer to this item, so it gets no verdict and is not counted. Ask your instructor.',

  missed: (missed: readonly { number: number; id: string }[]): string =>
    `Now in your open mistakes: ${missed.map(({ number, id }) => `question ${number} (${id})`).join(', ')}.`,
  uncounted: (count: number): string => `Not counted, for having no stored answer: ${items(count)}.`,
  keepScope: (used: string, saved: string): string =>
    `This quiz took ${used}. Keep that as your standing scope, in place of ${saved}?`,
};
