import { describe, expect, it } from 'vitest';
import { VERSION } from '../../src/core/version.ts';
import { choice, examOf } from './exam-bank.ts';

const written = (type: string, more: object) => ({ id: 'x', type, question: 'Say it', source: 'teacher', ...more });

async function asked(item: object, files: Record<string, string> = {}) {
  const exam = examOf([item], files);
  await exam.begin();
  await exam.q.next();
  return exam;
}

describe('a miss in an exam', () => {
  it('gives the gap, the explanation and a hint, and the item stays open', async () => {
    const { q, pick } = await asked(choice('x', { explanation: 'Since so.', hint: 'Look left.' }));
    const missed = await pick(false);
    expect(missed).toMatchObject({ phase: 'retry', verdict: 'incorrect', choices: [] });
    expect(missed.remarks.join('\n')).toMatch(/The gap.*wrong[\s\S]*Since so\.[\s\S]*Hint.*Look left\./);
    await q.refuses('grade', 'correct');
    expect(await pick(true)).toMatchObject({ phase: 'done', verdict: 'correct' });
    expect(await q.finish()).toMatchObject({ score: { correct: 0, total: 1 }, missed: ['x'] });
  });

  it('names the missing keywords, and hints from the knowledge points when no hint is stored', async () => {
    const item = written('subjective', { answer: 'k', keywords: ['head', 'tail'], knowledge_points: ['queues'] });
    const { q } = await asked(item);
    await q.answer('the head');
    expect((await q.step('grade', 'partial')).remarks.join('\n')).toMatch(/mention: tail[\s\S]*Hint.*queues/);
  });

  it('has a hint to give on request even when none is stored', async () => {
    const { q, pick } = await asked(choice('x'));
    await pick(false);
    expect((await q.step('hint')).hint).toMatch(/\w/);
  });

  it('offers three choices the second time, and skip and archive leaves the mistake open', async () => {
    const { q, pick, ids } = await asked(choice('x', { hint: 'Look left.' }));
    await pick(false);
    expect((await pick(false)).choices).toEqual(['hint', 'skip', 'continue']);
    expect(await q.step('hint')).toMatchObject({ phase: 'retry', hint: 'Look left.' });
    const skipped = await q.step('skip');
    expect(skipped).toMatchObject({ phase: 'done', verdict: 'skipped' });
    expect(skipped.remarks.join()).toContain('archived');
    expect((await q.finish()).score).toEqual({ correct: 0, total: 1 });
    expect(await ids('--mistakes')).toEqual(['x']);
  });
});

describe('true or false in an exam', () => {
  const item = written('true_false', { answer: true, explanation: 'It halves.' });

  it.each(['true', 'True!!', 'I think true', 'true because', '对。'])('needs a reason after "%s"', async (text) => {
    const { q } = await asked(item);
    expect(await q.answer(text)).toMatchObject({ phase: 'reason', verdict: null, key: null, remarks: [] });
    await q.refuses('grade', 'correct');
    expect(await q.answer('it halves')).toMatchObject({ reason: 'it halves', key: 'true' });
  });

  it('lets the judge fail a right verdict that has a wrong reason', async () => {
    const { q } = await asked(item);
    const passed = await q.answer('True, because it doubles');
    expect(passed).toMatchObject({ verdict: 'correct', check_reason: true, given: 'True, because it doubles' });
    expect(passed.next_step).toContain('Read their reason');
    const failed = await q.step('grade', 'partial');
    expect(failed).toMatchObject({ phase: 'retry', judged_by: 'agent', check_reason: false });
    expect(failed.remarks[0]).toContain('your reason does not');
    expect((await q.answer('true')).phase).toBe('reason');
    await q.answer('it halves');
    expect((await q.finish()).score).toEqual({ correct: 0, total: 1 });
  });
});

describe('exam feedback', () => {
  it("tells a diagram's judge to run the algorithm, and that the instructor's convention wins", async () => {
    const { q } = await asked(written('diagram', { answer: 'a tree', render_hint: 'insert in order' }));
    const judging = await q.answer('my drawing');
    expect(judging.guidance).toContain('insert in order');
    expect(judging.next_step).toMatch(/standard algorithm.*never judge from memory.*convention wins/);
    expect((await q.step('grade', 'correct')).remarks.join()).toContain("instructor's convention");
  });

  it('gives an item with no stored answer no verdict, does not count it, and says so', async () => {
    const { q } = await asked(written('subjective', { answer_status: 'unknown' }));
    const reply = await q.answer('anything');
    expect(reply).toMatchObject({ phase: 'done', verdict: 'unmarked', key: null });
    expect(reply.remarks[0]).toContain('not counted');
    await q.refuses('grade', 'correct');
    expect(await q.finish()).toMatchObject({ score: { correct: 0, total: 0 }, uncounted: 1 });
  });

  it("carries an AI answer's label in the explanation's title, with a note to check it", async () => {
    const { pick } = await asked(choice('x', { source: 'ai_generated', explanation: 'Since so.' }));
    expect((await pick(true)).remarks[0]).toMatch(/^Explanation.*AI-generated answer.*Check it.*\n\nSince so\./);
  });

  it('is saved before the reply, which ends with the notebook link and the source line', async () => {
    const more = { explanation: 'Since so.', source_file: 'hw.pdf', source_pages: [2], source_type: 'homework' };
    const { v } = await asked(written('fill_blank', { answer: 'FIFO', ...more }));
    const reply = (await v.ok(['proctor', 'answer', 'FIFO'])).split('\n').filter((line) => !/^(Next:|$)/.test(line));
    expect(reply.at(-1)).toMatch(/^Question source: hw\.pdf p\.2 \(homework\) \| Answer source: Source unknown \| 🟢/);
    expect(v.read(/progress\/notebook\/[^#]+/.exec(reply.at(-2) ?? '')?.[0] ?? '')).toContain('Since so.');
    expect(reply.filter((line) => line.includes('Since so.'))).toHaveLength(1);
  });

  it('is given in full when it cannot be saved', async () => {
    const { pick } = await asked(choice('x', { explanation: 'Since so.' }), { 'progress/notebook': 'in the way' });
    expect(await pick(false)).toMatchObject({ notebook: null, feedback: expect.stringContaining('Since so.') });
  });

  it('is in Chinese with an English line after each block when bilingual', async () => {
    const { pick } = await asked(choice('x'), { 'lstack.yaml': `lstack: ${VERSION}\nlanguage: bilingual\n` });
    expect((await pick(false)).remarks[0]).toMatch(/^\*\*错在哪里.*\n> EN: \*\*The gap/);
  });
});

it.each(['skip', 'finish'])('the notebook keeps back the key of an open item until %s', async (step) => {
  const { v, q, begin, pick } = examOf([choice('x')]);
  await begin();
  const [page] = (await pick(false)).notebook.split('#');
  const mentions = () => v.read(page).split('right one').length - 1;
  expect(mentions()).toBe(1);
  await q.step(step);
  expect(mentions()).toBe(2);
});
