import fs from 'node:fs';
import { expect, test } from 'vitest';
import { tempDir } from '../vault.ts';
import { BANK, item, reported, withBank } from './bank-items.ts';
import { sit } from './sit.ts';

const needing = (path: string) => item('fig', { requires_assets: true, assets: [{ path, role: 'figure' }] });

async function marking(more: Record<string, unknown>, language = 'en') {
  const q = sit(withBank([item(1, more)], { 'lstack.yaml': `language: ${language}\n` }));
  await q.start('--practice');
  await q.next();
  return q.answer('true');
}

test('question-side assets come first, and answer-side ones only after the answer', async () => {
  const assets = [
    { path: 'assets/q (1).png', role: 'figure', caption: 'A [tree]' },
    { path: 'assets/solved.png', role: 'worked_solution' },
  ];
  const v = withBank([item(1, { assets })], { 'assets/q (1).png': 'x', 'assets/solved.png': 'x' });
  const q = sit(v);
  await q.start('a');
  const before = [await q.next(), await q.step('answer', 'true'), await q.step('status')];
  expect(before[0].assets[0].markdown).toBe('![Question-side asset: A \\[tree\\]](assets/q%20%281%29.png)');
  expect(JSON.stringify(before)).not.toContain('solved');
  const { stdout } = await v.run(['proctor', 'confidence', '3']);
  expect(stdout).toContain('![Answer-side asset](assets/solved.png)');
  expect(stdout).toContain('Question source: Source unknown | Answer source: Source unknown | Source unknown');
});

test.each(['references/assets/v.png', 'problems/bank/assets/v.png', 'assets/v.png'])(
  "a workspace's figure is found at %s",
  async (path) => {
    const q = sit(withBank([needing('references/assets/v.png')], { [path]: 'x' }));
    await q.start('--practice');
    expect((await q.next()).assets).toMatchObject([{ path }]);
  },
);

test('assets fail closed: missing, empty, outside the vault, behind a link that leads out, or a stub', async () => {
  const outside = `${tempDir()}/out.png`;
  fs.writeFileSync(outside, 'x');
  const paths = ['gone.png', 'empty.png', outside, `${'../'.repeat(20)}${outside}`, 'link.png', 'kb'];
  const blocked = paths.map((path, id) => ({ ...needing(path), id }));
  const v = withBank([...blocked, item('stub', { question_text_status: 'stub' }), item('plain')], { 'empty.png': '' });
  fs.symlinkSync(outside, `${v.root}/link.png`);
  expect((await sit(v).start('--practice')).total).toBe(1);
  expect(await reported(v, 'bank-asset')).toHaveLength(7);
});

test('--no-images blocks every item that needs a figure', async () => {
  const q = sit(withBank([needing('v.png'), item('plain')], { 'v.png': 'x' }));
  expect((await q.start('a')).total).toBe(2);
  expect((await q.start('a', '--no-images', '--replace')).total).toBe(1);
});

test('the source line is exact in English and Chinese, and says what is unknown', async () => {
  const cited = { source: 'material', source_type: 'homework', source_file: 'hw.pdf', source_pages: [3] };
  expect(await marking({ ...cited, answer_source_file: 'key.pdf' })).toMatchObject({
    source_line:
      'Question source: hw.pdf p.3 (homework) | Answer source: key.pdf Source page unknown | 🟢 From your materials',
    explanation_title: null,
  });
  expect((await marking(cited, 'zh')).source_line).toBe(
    '题目来源：hw.pdf 第3页（homework）｜答案来源：来源未知｜🟢 来自资料',
  );
});

test("an AI answer carries its label in the explanation's title, with a note to check it", async () => {
  const { provenance, explanation_title } = await marking({ source: 'teacher', ai_generated: true });
  expect(provenance).toBe('⚠️ AI-generated answer — not from your teacher or textbook');
  expect(explanation_title).toBe(`Explanation (${provenance}). Check it against your instructor or textbook.`);
});

test('practice over the whole vault asks the items with no node, and their mistakes', async () => {
  const q = sit(withBank([item(1, { node: undefined }), item(2, { answer: undefined })]));
  expect((await q.start('--practice')).total).toBe(1);
  await q.next();
  await q.answer('false');
  expect((await q.finish()).score).toMatchObject({ correct: 0, total: 1 });
  expect((await q.start('--mistakes')).total).toBe(1);
});

test('a faulty item is withheld and listed by lint until it is edited', async () => {
  const v = withBank([item(1)]);
  const q = sit(v);
  await q.start('--practice');
  await q.next();
  await q.step('void', '--faulty', '--reason', 'wrong key');
  expect(await reported(v, 'withheld')).toEqual([expect.stringMatching(/^3: item "1": .*wrong key/)]);
  await q.refuses('start', '--practice', '--replace');
  v.write(BANK, JSON.stringify([item(1, { answer: false })]));
  expect(await reported(v, 'withheld')).toEqual([]);
  expect((await q.start('--practice', '--replace')).total).toBe(1);
});
