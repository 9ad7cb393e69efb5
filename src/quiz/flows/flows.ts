import type { Flow } from '../proctor/flow.ts';
import type { OpenQuiz, Turn } from '../proctor/turn.ts';
import { inTurn } from './in-turn/in-turn.ts';
import { paper } from './paper.ts';
import { placement } from './placement.ts';
import { review } from './review.ts';

/** A quiz gets the first flow whose `runs` accepts it. `inTurn` accepts every quiz, so it stays last. */
export const FLOWS: readonly Flow[] = [review, paper, placement, inTurn];

export function flowFor(start: Parameters<Flow['runs']>[0]): Flow {
  return FLOWS.find((flow) => flow.runs(start)) ?? inTurn;
}

/** What to show of a quiz, and which moves are open. The terminal and the page only draw this. */
export function turnOf(open: OpenQuiz): Turn {
  return (FLOWS.find(({ name }) => name === open.flow) ?? inTurn).turn(open);
}
