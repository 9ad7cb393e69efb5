import { counted } from '../../core/counted.ts';
import { type Coverage, coverageText } from '../../core/coverage.ts';
import { type TooSoon, tooSoonInEnglish } from '../../core/scoring.ts';

/** What every style may say. */
export const quiz = {
  aiQuestion: 'AI-generated question',
  define: (term: string): string => `Define: ${term}`,
  nearMiss: {
    typo: 'Your answer is one typo away from the key.',
    form: 'Your answer differs from the key only in letter case or spacing, which may matter here.',
  },
  answersAnother: "That is another card's answer.",
  answersCard: (prompt: string): string => `That is another card's answer: it goes with “${prompt}”.`,
  alsoRight: (keys: string[]): string => `Also right, as another card has the same prompt: ${keys.join('; ')}`,
  unclearKey:
    "The stored key is both a letter and another option's text, so both readings are shown. `lstack lint` says how to mend it.",
  unclearChoice:
    "Your answer is both a letter and another option's text, so it counts as you meant it. A bracket, as in `B)`, always means the letter.",
  methodHints: {
    choice: 'Answer it in your head first, then rule out the options that cannot be right.',
    true_false: 'Look for one case in which it fails.',
    fill_blank: 'Read the whole sentence, and ask what kind of thing is missing.',
    subjective: 'Think of one small example, and say what happens in it.',
    code: 'Work one small input by hand, then write down the steps that you took.',
    code_prediction: 'Go line by line, and note each value as it changes.',
    diagram: 'Draw the starting state, then apply one step at a time.',
  },
  tooFew: (have: number, wanted: number): string =>
    `There ${have === 1 ? 'is' : 'are'} only ${counted(have, 'stored question')} here, of the ${wanted} wanted. Add cards, or let an agent write fresh ones.`,
  noQuestions: (titles: string): string => `Left out, having no cards: ${titles}.`,
  notAllNodes: (taken: number, of: number): string =>
    `This quiz covers ${taken} of the branch's ${of} nodes, those that need a review soonest.`,
  willNotCount: (title: string, why: TooSoon): string =>
    `${title}: this test won't count toward status, because ${tooSoonInEnglish(why)}.`,
  skippedTooSoon: (title: string, why: TooSoon): string =>
    `Skipped ${title}: a test would not count, because ${tooSoonInEnglish(why)}.`,
  drill: 'Drill',
  beyondBudget: (nodes: number): string => `${counted(nodes, 'more node')} will wait for another drill.`,
  practice: 'This is practice: every answer is kept, and no status or review date moves.',
  tooFewAnswers: (title: string, score: string): string =>
    `${title}: ${score}, too few answers to score the node. They are kept as evidence.`,
  onlyBySlips: (title: string, score: string): string =>
    `${title}: ${score} would pass only by leaving out slips, so it is kept as evidence and not scored.`,
  unfinished: (title: string, score: string): string =>
    `${title}: ${score}, but too many of its questions were left out for a pass. The answers are kept as evidence.`,
  stopMisses: 'If you stop now, the question in front of you counts as a miss.',
  stopLeaves: (unscored: number, of: number): string =>
    unscored === of
      ? 'Too much is left for a pass, so no status will move. Your answers are kept.'
      : `Too much is left of ${unscored} of the ${of} topics for a pass, and there no status will move. Your answers are kept.`,
  stopScores: 'The answers so far are enough for a result.',
  alreadyWritten: (title: string, score: string): string => `${title}: ${score}, already written.`,
  cannotScore: (title: string, score: string, why: string): string => `${title}: ${score} is not scored. ${why}`,
  passed: (title: string, score: string, next: string): string =>
    `${title}: ${score}, a pass, which puts its next review on ${next}.`,
  failed: (title: string, score: string, next: string): string =>
    `${title}: ${score}, not a pass yet. It comes back on ${next}.`,
  coverage: (coverage: Coverage): string => `So far: ${coverageText(coverage)}.`,
  recordedOnly: (title: string, score: string): string => `${title}: ${score}, recorded; its status does not move.`,
  practised: (title: string, score: string): string => `${title}: ${score}.`,
  aiCards: 'A new card here is AI-generated: check its answer against your course.',
  noCardFor: (front: string): string => `This miss cannot be written as a card, so add one by hand: ${front}`,
  voided: (reason: string): string => `An answered question was voided: ${reason}`,
};
