import fs from 'node:fs';
import fc from 'fast-check';
import { remark } from 'remark';
import { describe, expect, it } from 'vitest';
import { quotedText } from '../../src/views/text.ts';
import { sit, vaultOf } from '../quiz/sit.ts';
import { keyOf, NEW, node, TODAY, vault } from '../vault.ts';

async function afterQuiz(marks = '++-') {
  const v = vaultOf({ a: 5 });
  const { quiz, asked } = await sit(v).whole(['a'], marks);
  return { v, asked, page: `progress/notebook/${quiz}.md` };
}

describe('progress', () => {
  it('is derived from the evidence, never from frontmatter', async () => {
    expect(await vaultOf({ a: 1 }).json(['progress'])).toMatchObject({ xp: 0, day_streak: 0, study_days: [] });
    const { v } = await afterQuiz();
    expect(await v.json(['progress'])).toMatchObject({
      xp: 35,
      belt: 'white',
      open_mistakes: [{ node: 'a' }],
      study_days: [{ day: TODAY, answers: 3, correct: 2 }],
    });
  });

  it('counts recorded study toward the streak until it is undone', async () => {
    const v = vaultOf({ a: 1 });
    await v.ok(['record', 'a', '--result', '1/1', '--yes']);
    expect((await v.json(['progress'])).day_streak).toBe(1);
    await v.ok(['undo']);
    expect((await v.json(['progress'])).day_streak).toBe(0);
  });

  it("counts statuses per branch, and shows the branch's latest unit quiz", async () => {
    const v = vault({ 'kb/u.md': node('u'), 'kb/u/b.md': node('b'), 'kb/u/b/c.md': node('c', NEW) });
    const lines = [1, 2].map((n) => {
      const stamp = { v: 1, type: 'finished', id: `e${n}`, at: `2026-03-0${n}T10:00:00.000Z`, day: `2026-03-0${n}` };
      return JSON.stringify({ ...stamp, quiz: `z${n}`, style: 'unit', scope: 'u', title: 'U', correct: n, total: 8 });
    });
    v.write('log/evidence/z.jsonl', lines.join('\n'));
    expect((await v.json(['progress'])).syllabus).toMatchObject([
      { id: 'u', depth: 0, counts: { learning: 2, new: 1 }, unit_quiz: { day: '2026-03-02', correct: 2, total: 8 } },
      { id: 'b', depth: 1, counts: { learning: 1, new: 1 }, unit_quiz: null },
    ]);
  });

  it('marks a unit quiz that was stopped early, and keeps showing an earlier complete one', async () => {
    const v = vault({ 'kb/u.md': node('u'), 'kb/w.md': node('w') });
    const stopped = { correct: 0, total: 2, complete: false };
    const quizzes = [
      { scope: 'u', correct: 7, total: 8, complete: true },
      { scope: 'u', ...stopped, prediction: 0.8 },
      { scope: 'w', ...stopped },
    ];
    const lines = quizzes.map((quiz, n) => {
      const stamp = { v: 1, type: 'finished', id: `e${n}`, at: `${TODAY}T10:0${n}:00.000Z`, day: TODAY };
      return JSON.stringify({ ...stamp, quiz: `z${n}`, style: 'unit', title: 'Unit', ...quiz });
    });
    v.write('log/evidence/z.jsonl', lines.join('\n'));
    await v.ok(['build']);
    for (const text of [await v.ok(['progress']), v.read('progress/index.md')]) {
      expect(text).toMatch(/About u.*87% \(7\/8\)(?!.*incomplete)/);
      expect(text).toMatch(/About w.*0% \(0\/2\) · incomplete/);
      expect(text).toMatch(/80%.* 0% · incomplete/);
    }
  });

  it('counts visual items by chapter', async () => {
    const item = { type: 'fill_blank', question: 'What?', answer: 'x', chapter: 2 };
    const figure = { requires_assets: true, assets: [{ path: 'sources/a.png', role: 'figure' }] };
    const v = vaultOf({ a: 1 });
    v.write(
      'problems/bank/b.json',
      JSON.stringify([
        { id: 'a', ...item, ...figure },
        { id: 'b', ...item },
      ]),
    );
    expect((await v.json(['progress'])).visual_items).toEqual([{ chapter: 2, items: 1 }]);
  });

  it.each([
    ['gamification: true', /White belt.*35 \/ 500 XP/, /白带/],
    ['gamification: false', /Study streak/, /XP|belt/i],
    ['language: zh', /白带/, /belt/i],
    ['language: bilingual', /白带 \/ White belt/, /> EN/],
  ])('follows %s in the terminal and on its page', async (setting, shown, hidden) => {
    const { v } = await afterQuiz();
    v.write('lstack.yaml', `${v.read('lstack.yaml')}${setting}\n`);
    await v.ok(['build']);
    for (const text of [await v.ok(['progress']), v.read('progress/index.md')]) {
      expect(text).toMatch(shown);
      expect(text).not.toMatch(hidden);
    }
  });

  it("show gives a node's history", async () => {
    const { v } = await afterQuiz();
    expect((await v.json(['show', 'a'])).history).toMatchObject({ correct: 2, total: 3, open_mistakes: 1 });
    expect(await v.ok(['show', 'a'])).toMatch(/standard quiz +2\/3/);
  });
});

describe('the views under progress/', () => {
  it('are written only when changed, and known to build --check', async () => {
    const { v } = await afterQuiz();
    await v.ok(['build']);
    expect((await v.json(['build'])).written).toEqual([]);
    await v.ok(['build', '--check']);
    await sit(v).whole(['a'], '-');
    expect((await v.refuses(['build', '--check'])).message).toContain('progress/notebook/index.md');
  });

  it("never replace a learner's file", async () => {
    const v = vault({ 'progress/index.md': 'Mine' });
    expect((await v.json(['build'])).kept).toEqual(['progress/index.md']);
    expect(v.read('progress/index.md')).toBe('Mine');
    expect(v.read('progress/mistakes.md')).toMatch(/^<!-- GENERATED/);
    await v.ok(['build', '--check']);
  });
});

describe('a notebook page', () => {
  it('is written at each verdict, under a stable anchor, with no key of another question', async () => {
    const v = vaultOf({ a: 5 });
    const q = sit(v);
    await q.start('a');
    const key = keyOf((await q.next()).prompt);
    const reply = await q.answer(key);
    await q.next();
    const [page, anchor] = reply.notebook.split('#');
    expect(v.read(page).toLowerCase()).toContain(`\n## ${anchor}\n`);
    expect(new Set(v.read(page).match(/key-a-\d/g))).toEqual(new Set([key]));
  });

  it('is written by build only when it is missing', async () => {
    const { v, page } = await afterQuiz();
    const text = v.read(page);
    v.write(page, `${text}More`);
    expect((await v.json(['build'])).written).not.toContain(page);
    fs.rmSync(v.path(page));
    await v.ok(['build']);
    expect(v.read(page)).toBe(text);
  });

  it.each([
    ['[kb, notes/study]', true],
    ['[kb]', false],
  ])('and the views go in a home in notes/ only if the folders name it: %s', async (folders, isOpen) => {
    const v = vault({ 'lstack.yaml': `layout: {home: notes/study, folders: ${folders}}\n`, 'kb/a.md': node('a') });
    const q = sit(v);
    await q.start('a');
    await q.answer(keyOf((await q.next()).prompt));
    expect(v.has('notes/study/progress/notebook')).toBe(isOpen);
    const { code, stderr } = await v.run(['build']);
    expect([code === 0, stderr.includes('leaves alone')]).toEqual([isOpen, !isOpen]);
    expect([v.has('notes'), v.has('notes/study/index.md')]).toEqual([isOpen, isOpen]);
  });

  it('that cannot be saved leaves the full feedback in the reply', async () => {
    const v = vaultOf({ a: 5 });
    v.write('progress', 'A file in the place of the folder');
    const q = sit(v);
    await q.start('a');
    const key = keyOf((await q.next()).prompt);
    expect(await q.answer(key)).toMatchObject({ notebook: null, feedback: expect.stringContaining(key) });
  });

  it('lets no text leave its quote or become a heading, a link or HTML', () => {
    const parts = ['```', '~~~', '\n', '\r', '# ', '---', '=', '<!--', '<b>', '[a](b)', ' ', '\t', '> ', '1. ', 'x'];
    const property = fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 12 }), (chosen) => {
      const [quote, after, ...rest] = remark().parse(`${quotedText(chosen.join(''))}\n\nAfter`).children;
      expect([quote?.type, after?.type, rest]).toEqual(['blockquote', 'paragraph', []]);
      expect(JSON.stringify(quote)).not.toMatch(/"type":"(heading|html|link|list)"/);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
