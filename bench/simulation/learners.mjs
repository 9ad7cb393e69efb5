// @ts-check
// Simulated learners. Each makes the memory of one node, studied on day `first`; `ease` is about 1, and less for a
// hard node. None uses FSRS's formulas, and their constants are assumptions, not fitted to people.

/** @typedef {{recall: (now: number) => number, test: (now: number, random: () => number) => string}} Memory */
/** @typedef {(first: number, ease: number) => Memory} Learner */

const QUESTIONS = 4;
const GUESS = 0.25;

/**
 * Four questions of four options each. Three right answers pass.
 * @type {(recall: number, random: () => number) => {result: string, passed: boolean}}
 */
function quiz(recall, random) {
  const right = Array.from({ length: QUESTIONS }, random).filter((luck) => luck < recall + (1 - recall) * GUESS);
  return { result: `${right.length}/${QUESTIONS}`, passed: right.length >= 3 };
}

/**
 * Recall halves every half-life. A pass lengthens it by five times the gap that it bridged; a fail halves it.
 * @type {Learner}
 */
function halfLife(first, ease) {
  const shortest = 7 * ease;
  let days = shortest;
  let seen = first;
  /** @type {Memory['recall']} */
  const recall = (now) => 2 ** (-(now - seen) / days);
  /** @type {Memory['test']} */
  const test = (now, random) => {
    const { result, passed } = quiz(recall(now), random);
    days = passed ? days + 5 * ease * Math.min(now - seen, days) : Math.max(shortest, days / 2);
    seen = now;
    return result;
  };
  return { recall, test };
}

/**
 * After ACT-R: each study or test leaves a trace that fades as 1 / √days, and recall rises with their sum.
 * @type {Learner}
 */
function traces(first, ease) {
  const seen = [first];
  /** @type {Memory['recall']} */
  const recall = (now) => {
    const strength = ease * seen.reduce((total, then) => total + Math.max(now - then, 0.5) ** -0.5, 0);
    return 1 / (1 + (0.4 / strength) ** 2.5);
  };
  /** @type {Memory['test']} */
  const test = (now, random) => {
    const { result } = quiz(recall(now), random);
    seen.push(now);
    return result;
  };
  return { recall, test };
}

/**
 * Passes nine tests in ten, however late. It never forgets, so reviews do nothing for it.
 * @type {Learner}
 */
function fixed() {
  return { recall: () => 0.9, test: (_, random) => (random() < 0.9 ? '4/4' : '1/4') };
}

export const LEARNERS = { 'half-life': halfLife, traces, 'fixed 90%': fixed };
