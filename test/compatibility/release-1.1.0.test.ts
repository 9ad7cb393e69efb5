import { describe, expect, it } from 'vitest';
import { packageOf } from '../import/anki/package.mjs';
import { sit } from '../quiz/sit.ts';
import { eventTypesIn, hashOfVault, RELEASE_1_1, thawed } from './frozen.ts';

const vault = () => thawed(RELEASE_1_1);

// Release 1.1.0 made this vault. If a test here fails, change the code: see docs/reference/compatibility.md.
describe('an adopted vault of release 1.1.0', () => {
  it('is frozen byte for byte, with the types of event that this release added', () => {
    expect(hashOfVault(RELEASE_1_1)).toBe('6b7068e30be03570c63a108da392acb0a9af7e1a4843397dbfef118bf2105c9d');
    expect(eventTypesIn(RELEASE_1_1)).toMatch(/deferred.*handed_in.*looked redated.*replayed.*suspended taken_back/);
  });

  it('keeps its layout and its daily number of new cards, and needs no repair', async () => {
    const v = vault();
    expect(await v.json(['lint'])).toMatchObject({ passed: true });
    expect(await v.json(['due'])).toMatchObject({
      home: 'lstack',
      due: [{ id: 'Sky/Stars', last_result: '3/3', next_review: '2026-03-09' }],
      never_tested: [{ id: 'Sky/Planets', since: '2026-03-07' }],
      cards: { new: 2, next_due: '2026-03-10' },
      repairs: [],
    });
  });

  it("keeps each card's id, memory and suspension, through an edit and a grade that was taken back", async () => {
    expect((await vault().json(['show', 'Planets'])).cards).toMatchObject([
      { id: '2q1k8dk8fnw', back: 'two small ones', due: '2026-03-14', lapses: 0 },
      { id: '3s7m0g9gcww', due: '2026-03-13' },
      { id: '0fd18el1bx0', context: 'Venus', due: null },
      { id: '2dw35avmhvu:c1', suspended: true },
    ]);
    expect((await vault().json(['show', 'Stars'])).cards[0].extra).toBe('Eight minutes away.');
  });

  it("keeps what it knows of an import: schedules, Anki's ids, and the card that was deleted", async () => {
    const v = vault();
    expect((await v.json(['show', 'deck'])).cards).toMatchObject([
      { due: '2026-04-01', suspended: true },
      { due: '2026-03-20' },
    ]);
    expect((await v.json(['export', 'deck', '--format', 'anki'])).text).not.toMatch(/^ls/m);
    v.write(
      'Words.apkg',
      packageOf([{ fields: ['luna', 'moon'] }, { fields: ['sol', 'sun'] }, { fields: ['mar', 'sea'] }]),
    );
    expect(await v.json(['import', 'Words.apkg'])).toMatchObject({ cards: 0, known: 2 });
  });

  it('keeps its progress, with a concept that has no node', async () => {
    expect(await vault().json(['progress'])).toMatchObject({
      xp: 52,
      correct: 3,
      total: 4,
      concepts_mastered: ['closures'],
      warnings: [],
    });
  });

  it('goes on marking its paper, and writes the result unasked', async () => {
    const q = sit(vault());
    await q.step('grade', 'correct');
    await q.step('grade', 'correct');
    expect(await q.finish()).toMatchObject({ marks: { earned: 2.5, total: 3 }, applied: true });
  });
});
