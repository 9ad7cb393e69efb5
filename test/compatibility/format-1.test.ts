import fs from 'node:fs';
import path from 'node:path';
import glob from 'fast-glob';
import { describe, expect, it } from 'vitest';
import { sit } from '../quiz/sit.ts';
import { eventTypesIn, FORMAT_1, hashOfVault, thawed } from './frozen.ts';

const ids = (entries: { id: string }[]) => entries.map(({ id }) => id);

// Release 1.0.0 made this vault. If a test here fails, change the code: see docs/reference/compatibility.md.
describe('a vault of format 1', () => {
  it('is frozen byte for byte', () => {
    expect(hashOfVault(FORMAT_1)).toBe('aa4ddb2d78bed626d3e8c87ca0606d2dd9b0150050c88a47411bea8eeb94cab9');
  });

  it('holds every type of event of its release', () => {
    expect(eventTypesIn(FORMAT_1)).toBe(
      'abandoned added answered applied asked balance confidence dated finished hinted imported predicted ' +
        'preference probed reasoned remarked renamed revealed started undone verdict voided',
    );
  });

  it('is read without an error, and without a change to its notes or evidence', async () => {
    const v = thawed();
    expect(await v.json(['lint'])).toMatchObject({ passed: true });
    expect(await v.json(['build'])).toMatchObject({ nodes: 7, kept: [], unreadable: [] });
    const own = glob.sync(['kb/*/*', 'kb/{plants,mosses}.md', 'log/**', 'problems/**', '*.yaml'], { cwd: FORMAT_1 });
    for (const file of own) expect(v.read(file)).toBe(fs.readFileSync(path.join(FORMAT_1, file), 'utf8'));
  });

  it('keeps its queue, its paused node and its exam', async () => {
    const v = thawed();
    const queue = await v.json(['due']);
    expect(queue.due).toMatchObject([
      { id: 'roots', next_review: '2026-03-07', last_result: '4/5', confidence: 4 },
      { id: 'leaves', next_review: '2026-03-06', last_result: '5/5', confidence: 3 },
    ]);
    expect(ids(queue.frontier).sort()).toEqual(['Seeds', 'flowers']);
    expect(ids(queue.paused)).toEqual(['mosses']);
    expect((await v.json(['plan'])).exams).toMatchObject([{ date: '2026-06-15', days_left: 98, nodes: 3 }]);
  });

  it('keeps a node of the ladder, with its history from before a rename and without an undone hint', async () => {
    const leaves = await thawed().json(['show', 'leaves']);
    expect(leaves).toMatchObject({ status: 'reviewing', passes_in_a_row: 1, hint_count: 0, parent: 'plants' });
    expect(ids(leaves.cards)).toEqual(['41hi9hfh8ws', '1hastevrums:c1', 'blade', 'blade:r']);
    expect(leaves.history).toMatchObject({
      correct: 6,
      total: 6,
      recorded: [
        { day: '2026-03-01', what: 'study' },
        { day: '2026-03-03', what: 'test', result: '5/5' },
      ],
    });
  });

  it('keeps a node of FSRS, and its bank item', async () => {
    expect(await thawed().json(['show', 'roots'])).toMatchObject({
      fsrs_stability: 2.307,
      fsrs_difficulty: 2.118,
      fsrs_last_review: '2026-03-05',
      bank: [{ id: 'problems/bank/botany.yaml#carrot', answer: 'true' }],
      history: { correct: 1, total: 2, open_mistakes: 1 },
    });
  });

  it('keeps its progress, imported reviews and XP included, and counts no voided question', async () => {
    const v = thawed();
    expect(await v.json(['progress'])).toMatchObject({
      xp: 520 + 7 * 15 + 5,
      belt: 'yellow',
      correct: 7,
      total: 8,
      longest_day_streak: 3,
      calibration: { stated: [{ confidence: 3, correct: 6, total: 6 }] },
      open_mistakes: [{ question: 'roots#1raca7zdue7:t', opened: '2026-03-07', cause: 'gap' }],
      warnings: [],
    });
    expect((await v.json(['show', 'Seeds'])).history).toMatchObject({ correct: 1, total: 2 });
    expect((await sit(v).step('scope')).saved_scope).toEqual(['homework']);
  });

  it('goes on with its open quiz', async () => {
    const v = thawed();
    const q = sit(v);
    expect(await q.next()).toMatchObject({ number: 2, total: 3, prompt: 'Blade' });
    await q.answer('Lamina');
    await q.next();
    await q.answer('Stomata');
    expect((await q.finish('--yes')).score).toEqual({ correct: 3, total: 3 });
    expect(v.read('kb/plants/leaves.md')).toContain('last_result: 3/3\n');
  });

  it('applies its pending proposal', async () => {
    const v = thawed();
    expect((await v.json(['apply'])).applied).toEqual(['plants']);
    expect(v.read('kb/plants.md')).toContain('last_tested: 2026-03-09\nlast_result: pass\n');
  });

  it('undoes its latest write', async () => {
    const v = thawed();
    expect((await v.json(['undo'])).restored).toEqual(['kb/plants/roots.md']);
    expect(await v.json(['show', 'roots'])).toMatchObject({ status: 'learning', last_tested: null });
  });
});
