export const flash = {
  opening: (topic: string, count: number): string =>
    `Flash run on ${topic}: ${count} ${count === 1 ? 'question' : 'questions'}. Answer as you would say it, "I think" and all.`,
  moreWaiting: (count: number): string => `${count} more will wait for another run.`,
  correction: 'You sounded sure, so this one is worth correcting now: set your answer beside the right one.',
  reassurance: 'You knew that better than you thought.',
  hook: (cue: string): string => `A hook to hang it on: ${cue}`,
  makeAHook: 'Give it a hook: tie the answer to a picture, a rhyme or something that you already know.',
  why: (explanation: string): string => `Here is why: ${explanation}`,
  whyIsIn: (path: string): string => `So that you know it next time: the why is in ${path}.`,
  askWhy: 'So that you know it next time, say to yourself why that is the answer.',
  harder: (run: number): string =>
    `That is ${run} in a row, sure and right. You are ready for harder material, such as a quiz in your own words.`,
  slowDown: (run: number, topics: string): string =>
    `The last ${run} were wrong or unsure, so let us slow down. Would you like to stop and review ${topics} first?`,
  missed: 'To go over:',
  nextReview: (topic: string): string => `Next: read ${topic} again, then run the deck; what you missed comes first.`,
  nextMore: (count: number): string => `Next: another run, for the ${count} still waiting.`,
  nextRest: 'Next: leave this deck until its questions are due again, and take on something harder.',
};
