const CAUSES = { gap: 'a gap', misconception: 'a misconception' };

export const unit = {
  partial: (titles: string): string =>
    `Still new, so not asked: ${titles}. You can take a partial quiz on the rest now, or drop it with \`lstack proctor abandon\` and study first.`,
  nothingUnseen: (titles: string): string => `Left out, having no question that you have not seen: ${titles}.`,
  noRoom: (titles: string): string => `One quiz has no room for every node. These come first next time: ${titles}.`,
  tooFew: (have: number, wanted: number): string =>
    `There are too few unseen stored questions: this quiz has only ${have} of the ${wanted} wanted. Add cards, or let an agent write fresh ones.`,
  fewEarlier: (have: number): string =>
    `Other branches have too few unseen questions for their usual 30%, and give ${have === 0 ? 'none' : `only ${have}`}.`,
  forms: { discriminate: 'tell a confusable pair apart (discriminate)', find_error: 'find an error (find_error)' },
  noForms: (forms: readonly string[]): string =>
    `No unseen stored question here asks you to ${forms.join(' or to ')}. An agent can write those with /unit-quiz.`,

  besidePrediction: (percent: number, predicted: number): string =>
    `You predicted ${predicted}% and scored ${percent}%.`,
  itemByItem: (percent: number): string => `You scored ${percent}%. How sure you were, and how it went:`,
  outcome: (number: number, title: string, sure: boolean | null, result: string): string =>
    `Q${number} ${title}: ${sure === null ? '' : `${sure ? 'sure' : 'not sure'}, `}${result}`,
  results: {
    correct: 'right',
    hinted: 'right after a hint',
    partial: 'partly right',
    incorrect: 'wrong',
    slip: 'a slip',
    skipped: 'skipped',
    unmarked: 'not marked',
  },
  misses: 'Misses, the most telling first:',
  miss: (number: number, prompt: string, sure: boolean, cause: keyof typeof CAUSES | null): string => {
    const marks = [sure && 'you were sure', cause && CAUSES[cause]].filter(Boolean).join('; ');
    return `Q${number}${marks && ` (${marks})`}: ${prompt}`;
  },
  slips: (numbers: readonly number[]): string =>
    `Misread: Q${numbers.join(', Q')}. A slip loses its point here, but does not count against the topic.`,
  weak: (nodes: readonly string[]): string => `Weak spots: ${nodes.join(', ')}.`,
  calibrated: 'Your sense of what you know was close to the result.',
  overconfident: 'It felt more solid than it was, so test yourself before you trust that feeling.',
  underconfident: 'You knew more than you thought.',
  mixed: 'Feeling sure was not always a safe guide, so look hardest at the misses that you were sure of.',
  passed: (bar: number, listing: boolean): string => `That clears the ${bar}% bar.${listing ? ' You can now:' : ''}`,
  can: {
    remember: (title: string): string => `recall ${title}`,
    understand: (title: string): string => `explain ${title}`,
    apply: (title: string): string => `apply ${title} to a new case`,
    analyze: (title: string): string => `analyse a case of ${title}`,
    evaluate: (title: string): string => `judge claims about ${title}`,
    create: (title: string): string => `build something new with ${title}`,
  },
  bonus: (xp: number): string => `+${xp} XP for the unit.`,
  unfinished: (bar: number): string => `You stopped early, and only a whole quiz can clear the ${bar}% bar.`,
  belowBar: (bar: number): string =>
    `That is below the ${bar}% bar, which is normal and useful: it shows just what to work on.`,
  worst: (number: number, title: string): string => `The one to mend first is Q${number}, on ${title}:`,
  anotherWay: 'Your notes put it another way:',
  review: 'Next: review. Five or more questions are due; run /flash or `lstack quiz --style flash`.',
  remediation: (title: string): string => `Next: study ${title} again, starting from the misses above.`,
  requiz: (day: string): string => `Next: take this unit quiz again on ${day}.`,
  onward: (title: string): string => `Next: go on to ${title}.`,
};
