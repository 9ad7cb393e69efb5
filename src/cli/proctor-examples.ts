/** By step: what follows `lstack proctor <step>`, and what that does. */
export const STEP_EXAMPLES: Readonly<Record<string, readonly [rest: string, meaning: string]>> = {
  start: ['heaps --style unit --json', 'a unit quiz on one branch'],
  add: ['-', 'fresh questions, from standard input'],
  predict: ['7/10', 'they expect seven of ten'],
  next: ['--json', 'the question to ask'],
  answer: ['- --confidence 3', 'their words, from standard input'],
  confidence: ['4', 'they are certain'],
  probe: ['"I read min as max"', 'what they say went wrong'],
  grade: ['incorrect --cause gap', 'a miss, of something not known'],
  hint: ['--json', 'the stored hint, if any'],
  skip: ['--json', 'they do not know'],
  void: ['--reason "Two options are right" --faulty', 'a flawed question'],
  status: ['--json', 'the open quiz, and results not yet written'],
  finish: ['--confidence heaps=3', 'with how sure they are of heaps'],
  scope: ['homework exam', 'keep exams to these'],
  abandon: ['--json', 'when they want no score'],
};
