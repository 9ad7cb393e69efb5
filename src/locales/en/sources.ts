/** Where a question and its answer come from. Learners know the labels from their exam banks: never reword them. */
export const sources = {
  labels: {
    teacher: '🟢 From your materials',
    material: '🟢 From your materials',
    mixed: '🟡 AI-supplemented — may differ from what your teacher taught',
    ai_generated: '⚠️ AI-generated answer — not from your teacher or textbook',
    unknown: 'Source unknown',
  },
  assets: { question: 'Question-side asset', answer: 'Answer-side asset' },
  blocked: {
    unlisted: 'it needs a question-side asset and lists none',
    stub: 'it is a stub with no page to show',
    lost: (path: string): string => `${path} is missing, unreadable or outside the vault`,
    noImages: 'it needs an image, and images cannot be shown here',
  },
  pageUnknown: 'Source page unknown',
  typeUnknown: 'type unknown',
  writtenByAi: 'AI-generated',
  pages: (pages: readonly number[]): string => `p.${pages.join(', ')}`,
  ofType: (place: string, type: string): string => `${place} (${type})`,
  line: (question: string, answer: string, label: string): string =>
    `Question source: ${question} | Answer source: ${answer} | ${label}`,
  aiExplanation: (label: string): string => `Explanation (${label}). Check it against your instructor or textbook.`,
};
