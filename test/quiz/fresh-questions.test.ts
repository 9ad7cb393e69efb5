import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addDays } from '../../src/core/model/day.ts';
import { onlyReorders } from '../../src/quiz/questions/reordered.ts';
import { deck, node, TODAY, vault } from '../vault.ts';
import { sit, vaultOf } from './sit.ts';

const TOMORROW = ['--today', addDays(TODAY, 1)];

describe('a reordered question', () => {
  test.each([
    ['If A and B are independent, what is P(B|A)?', 'What is P(B|A) if A and B are independent?'],
    ['In Python, what does `len` return?', 'What does len return in Python?'],
    ['When x is 2 what is y?', 'What is y when x is 2?'],
    ['A die is rolled. What is the mean?', 'What is the mean? A die is rolled.'],
    ['What, given a fair coin, is P(H)?', 'What is P(H) given a fair coin?'],
    ['如果A和B独立，P(B|A)是多少？', 'P(B|A)是多少，如果A和B独立？'],
  ])('%s is %s', (one, other) => {
    expect(onlyReorders({ prompt: one }, { prompt: other })).toBe(true);
    expect(onlyReorders({ prompt: other }, { prompt: one })).toBe(true);
  });

  test.each([
    ['If A and B are independent, what is P(B|A)?', 'What is P(A|B) if A and B are independent?'],
    ['If n is 10, what is the mean?', 'What is the mean if n is 20?'],
    ['Does smoking cause cancer?', 'Does cancer cause smoking?'],
    ['What is 2 - 3?', 'What is 3 - 2?'],
    ['Insert 5, 3, 8. What is the root?', 'Insert 5, 8, 3. What is the root?'],
    ['Push a, push b, pop. What is left?', 'Push b, push a, pop. What is left?'],
    ['If it rains, is it wet?', 'If it is wet, does it rain?'],
  ])('%s is not %s', (one, other) => expect(onlyReorders({ prompt: one }, { prompt: other })).toBe(false));

  test('is refused, by the prompt that the agent was told', async () => {
    const q = sit(vaultOf({ a: 'If it rains, what gets wet?::secret' }));
    const started = await q.startFresh('a', '--count', '2');
    expect(started.other_prompts).toEqual(['If it rains, what gets wet?']);
    expect(JSON.stringify(started)).not.toContain('secret');
    const twin = {
      slot: started.slots[0].slot,
      type: 'subjective',
      question: 'What gets wet if it rains?',
      answer: 'x',
    };
    expect(JSON.stringify(await q.refuses('add', JSON.stringify(twin)))).toContain('only reorders');
  });
});

describe('the material of slots', () => {
  const onlyCards = (cards: string) => vault({ 'kb/a.md': node('a', {}, cards).replace('What a is.', '') });

  test('of a note that is only cards is the cards that are not asked', async () => {
    const { slots, other_prompts } = await sit(onlyCards(deck('a', 6))).startFresh('a', '--count', '5');
    expect(slots[0].prose.match(/^Q: /gm)).toHaveLength(6 - other_prompts.length);
    for (const prompt of other_prompts) expect(slots[0].prose).not.toContain(prompt);
  });

  test('is never the reverse of a card that is asked, and with none left there is no slot', async () => {
    expect(await sit(onlyCards('one:::eins\n\ntwo:::zwei')).startFresh('a')).toMatchObject({ slots: [], total: 2 });
  });

  test('comes once in a brief reply', async () => {
    const { slots } = await sit(vaultOf({ a: '' })).startFresh('a', '--brief');
    expect(slots.map(({ prose }) => prose !== undefined)).toEqual([true, false, false, false, false]);
  });
});

describe('keeping fresh questions', () => {
  async function sat(marks: string, v = vaultOf({ a: '' }), topic = 'a') {
    const q = sit(v);
    await q.fill(await q.startFresh(topic, '--count', String(marks.length)));
    return { v, q, asked: await q.play(marks) };
  }
  const practise = ['proctor', 'start', '--practice', '--mistakes', '--no-fresh', '--next', ...TOMORROW];

  test('the miss follows its question into practice and the review, and an undo loses neither', async () => {
    const { v, q, asked } = await sat('+-+');
    const { quiz } = await q.step('finish', '--yes');
    await v.json(['undo', '--yes']);
    await v.refuses(practise);
    await q.step('finish', '--quiz', quiz, '--yes');
    const next = { prompt: asked[1].prompt, label: expect.stringContaining('AI') };
    expect(await v.json(practise)).toMatchObject({ total: 1, next });
    const review = await v.json(['proctor', 'start', '--style', 'review', '--replace', '--next', ...TOMORROW]);
    expect(review).toMatchObject({ cards: { due: 1, new: 0 }, next });
  });

  test('the part can be declined alone', async () => {
    const { v, q } = await sat('+-+');
    const { proposal, parts } = await q.step('finish');
    expect(await v.json(['apply', proposal, '--only', 'a'])).toMatchObject({ pending: [parts[1].key] });
    await v.json(['discard', proposal]);
    expect(await v.json(['show', 'a'])).toMatchObject({ last_result: '2/3', bank: [] });
  });

  test('--keep holds for a fresh preview, and nothing is kept twice', async () => {
    const { v, q } = await sat('+-+');
    expect((await q.step('finish', '--keep', 'none')).parts).toHaveLength(1);
    await q.step('finish', '--yes', '--keep', 'missed');
    await q.step('finish', '--keep', 'all');
    await q.step('finish', '--yes');
    expect((await v.json(['show', 'a'])).bank).toHaveLength(3);
    expect((await q.step('finish')).proposal).toBeNull();
  });

  test('one kept question is no test of a note, and an agent asks it in other words', async () => {
    const { v, q, asked } = await sat('+-+');
    await q.step('finish', '--yes');
    await v.refuses(['proctor', 'start', 'a', '--no-fresh', ...TOMORROW]);
    expect(JSON.stringify((await q.startFresh('a', ...TOMORROW)).slots)).toContain(asked[1].prompt);
  });

  test('on an ordinary note whose own write is declined, the question is no orphan', async () => {
    const text = 'Mitochondria make ATP.\n';
    const v = vault({ 'lstack.yaml': 'layout:\n  home: lstack\n  tags: [flashcards]\n', 'Bio/Cells.md': text });
    const { q, asked } = await sat('+-+', v, 'Cells');
    const { proposal, parts } = await q.step('finish');
    await v.json(['apply', proposal, '--only', parts.at(-1).key]);
    await v.json(['discard', proposal]);
    expect(v.read('Bio/Cells.md')).toBe(text);
    expect(await v.ok(['lint', '--strict'])).toContain('0 findings');
    expect(await v.json(practise)).toMatchObject({ next: { prompt: asked[1].prompt }, warnings: [] });
    await v.ok(['record', 'Cells', '--result', '1/3', '--yes', ...TOMORROW]);
    expect((await v.json(['show', 'Cells'])).bank).toHaveLength(1);
  });

  test('in an adopted vault, also once the note is renamed', async () => {
    const v = vault({
      'lstack.yaml': 'layout:\n  home: lstack\n  folders: [Bio]\n',
      'Bio/Cells.md': 'Mitochondria make ATP.\n',
    });
    const { q, asked } = await sat('-+', v, 'Cells');
    await q.step('finish', '--yes');
    expect(v.read('Bio/Cells.md')).not.toContain(asked[0].prompt);
    expect((await v.json(practise)).next).toMatchObject({ prompt: asked[0].prompt, node: 'Bio/Cells' });
    renameSync(join(v.root, 'Bio/Cells.md'), join(v.root, 'Bio/Organelles.md'));
    expect(await v.json([...practise, '--replace'])).toMatchObject({ next: { prompt: asked[0].prompt }, warnings: [] });
  });

  test.each([
    { type: 'subjective', question: 'a::b ==c== #flashcards\n?\n# ![[a]]\n---', answer: 'x:::y\n\n%% z' },
    { type: 'choice', question: 'Which language?', options: ['B', 'A. Lovelace', 'Go'], answer: 'Go' },
    { type: 'choice', question: 'Which are even?', options: ['1', '2', '4'], answer: ['2', '4'] },
    { type: 'true_false', question: 'Is it so?', answer: false, explanation: 'It is not.' },
    { type: 'fill_blank', question: 'std::___', answer: '007', acceptable_answers: ['7'] },
    { type: 'code', question: '```c\n// a\nint b;\n```', answer: 'b++;', language: 'c', tests: ['b == 1'] },
    { type: 'code_prediction', question: '```py\nprint(1)\n```', answer: '1' },
  ])('a $type question is asked again as it was', async (written) => {
    const v = vaultOf({ a: '' });
    const q = sit(v);
    const skipped = async (...day: string[]) => {
      const { prompt, type, options } = await q.step('next', ...day);
      const { key, guidance, explanation } = await q.step('skip', ...day);
      return {
        prompt,
        type,
        options: options.sort(),
        key: key
          .replace(/^[A-C][.)] /gm, '')
          .split('\n')
          .sort(),
        guidance,
        explanation,
      };
    };
    await q.startFresh('a', '--count', '1');
    await q.add({ slot: 1, ...written });
    const first = await skipped();
    await q.step('finish', '--yes');
    expect(await v.json(practise)).toMatchObject({ total: 1, warnings: [] });
    expect(await skipped(...TOMORROW)).toEqual(first);
  });
});

test('the briefing has the settings without their comments', async () => {
  const v = vault({ 'lstack.yaml': '# Mine.\ntitle: "C# 1.10"\n\n# The voice.\nvoice:\n  # Some.\n  humor: some\n' });
  expect((await v.json(['briefing'])).settings).toBe('title: "C# 1.10"\nvoice:\n  humor: some\n');
});
