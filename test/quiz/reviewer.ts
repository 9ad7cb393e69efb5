import { finish } from '../../src/actions/proctor/finish.ts';
import { start } from '../../src/actions/proctor/start.ts';
import * as steps from '../../src/actions/proctor/steps.ts';
import { addDays } from '../../src/core/model/day.ts';
import { dueDayOf } from '../../src/progress/card-memory.ts';
import { memoriesIn } from '../progress/standing.ts';
import { type TestVault, TODAY } from '../vault.ts';

/** Fields for `node` that make it proven, with no test due for years. */
export const RESTING = { status: 'reviewing', last_result: '3/3', passes_in_a_row: 1, next_review: '2030-01-01' };

/** A vault's reviews, driven through the actions. A card goes by its prompt, without the "Question " of `deck`. */
export function reviewer(v: TestVault) {
  const r = {
    start: (input = {}) => start(v.context(), { style: 'review', seed: 1, ...input }),
    next: () => steps.next(v.context(), {}),
    reveal: () => steps.reveal(v.context(), {}),
    grade: (verdict: string) => steps.grade(v.context(), { verdict }),
    back: () => steps.back(v.context(), {}),
    finish: () => finish(v.context(), {}),
    /** Turns and rates the next card, and returns it; or null at the end. */
    async card(rate: string | ((card: string) => string) = 'good', seconds = 0) {
      const question = await r.next();
      if (question.done) return null;
      const card = question.prompt.replace('Question ', '');
      await r.reveal();
      v.now = new Date(v.now.getTime() + seconds * 1000);
      r.grade(typeof rate === 'string' ? rate : rate(card));
      return card;
    },
    /** A whole review. Returns the cards in the order of asking. */
    async run(rate: Parameters<typeof r.card>[0] = 'good', { seconds = 0, ...input }: Record<string, unknown> = {}) {
      r.start(input);
      const cards: string[] = [];
      for (let card = await r.card(rate, seconds); card !== null; card = await r.card(rate, seconds)) cards.push(card);
      r.finish();
      return cards;
    },
    /** Moves the clock to noon, so many days after TODAY. */
    on(days: number) {
      v.setDay(addDays(TODAY, days));
      return r;
    },
    counts: async () => (await v.json(['due'])).cards,
    /** Of every card with a memory, in the order in which they got one. */
    dueDays: () => [...memoriesIn(v).values()].map((card) => dueDayOf(card, 0.9)),
  };
  return r;
}

/** Rates these cards Again at their first showing, and everything else Good. */
export function missingOnce(...cards: string[]) {
  const left = new Set(cards);
  return (card: string) => (left.delete(card) ? 'again' : 'good');
}
