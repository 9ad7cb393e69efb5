import { expect, it } from 'vitest';
import { addDays } from '../../src/core/model/day.ts';
import { memoriesIn } from '../progress/standing.ts';
import { TODAY, vault } from '../vault.ts';

const timeIn = (days: number) => new Date(`${addDays(TODAY, days)}T12:00`).toISOString();
const comment = (state: number, last: number) =>
  `<!--SR:!fsrs,${timeIn(5)},15,42.5,7.25,${state},9,2,0,${timeIn(last)}-->`;

it("an import keeps the plugin's FSRS state, and follows a later review there", async () => {
  const v = vault();
  const bring = (last: number) => {
    v.write('theirs/Sky.md', `#flashcards\n\nSun::star\n${comment(2, last)}\n\nMoon::rock\n${comment(3, last)}\n`);
    return v.json(['import', 'theirs', '--yes']);
  };
  for (const last of [-10, -2]) {
    await bring(last);
    const memory = { stability: 42.5, difficulty: 7.25, lapses: 2, lastAsked: addDays(TODAY, last) };
    expect([...memoriesIn(v).values()]).toMatchObject(
      [false, true].map((missed) => ({ ...memory, missed, keptDue: addDays(TODAY, 5) })),
    );
  }
  expect(await bring(-2)).toMatchObject({ proposal: null });
});
