import { expect, it } from 'vitest';
import { day } from '../../src/core/model/day.ts';
import type { CardMemory } from '../../src/progress/card-memory.ts';
import { newTotals } from '../../src/progress/totals.ts';
import { packTotals, unpackTotals } from '../../src/vault/evidence/packed-totals.ts';

it('packed totals come back whole and in order', () => {
  const totals = newTotals();
  const plain = { stability: 2.307, difficulty: 5.1, lastAsked: day('2026-03-01'), missed: false, lapses: 0 };
  const full: Required<CardMemory> = {
    ...plain,
    missed: true,
    lapses: 3,
    keptDue: day('2026-04-01'),
    askedIn: ['q', 7],
  };
  totals.cards.set('b#1', full).set('a#1', plain);
  totals.answered.set('a#1', { node: 'a', turn: 2, countedOn: day('2026-03-01') });
  totals.answered.set('loose', { node: null, turn: 0, countedOn: null });
  totals.suspended.add('a#1');
  const back = unpackTotals(packTotals(totals));
  expect(back).toEqual(totals);
  expect([...back.cards.keys(), ...back.answered.keys()]).toEqual(['b#1', 'a#1', 'a#1', 'loose']);
});
