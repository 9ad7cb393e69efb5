import { describe, expect, it } from 'vitest';
import { begin, openQuiz, play, turnOf } from '../../src/actions/proctor/play.ts';
import { deck, keyOf, NEW, node, TODAY, vault } from '../vault.ts';
import { nodeAsked, sit } from './sit.ts';

const MOCK = ['--style', 'mock', '--minutes', '30'];

function paper() {
  const items = [1, 2, 3].map((n) => ({
    id: n,
    node: 'a',
    type: 'subjective',
    question: `Question b-${n}`,
    answer: `key-b-${n}`,
    hint: 'a nudge',
    marks: 4,
  }));
  const v = vault({ 'kb/a.md': node('a', {}, ''), 'problems/bank/b.json': JSON.stringify(items) });
  return { v, q: sit(v) };
}

describe('a mock exam', () => {
  it('gives nothing away and records no verdict until it is handed in', async () => {
    const { v, q } = paper();
    const replies = [await q.start(...MOCK)];
    for (const _ of [1, 2, 3]) replies.push(await q.next(), await q.answer('wrong'), await q.step('status'));
    await q.step('next', '--number', '1');
    expect((await q.refuses('hint')).code).toBe('refused');
    expect((await q.refuses('grade', 'correct')).code).toBe('out_of_order');
    expect(JSON.stringify(replies)).not.toMatch(/key-b|a nudge/);
    expect(v.evidence().filter(({ type }) => type === 'verdict' || type === 'revealed')).toEqual([]);
  });

  it('brings a skipped question back once, and takes a changed answer', async () => {
    const { q } = paper();
    await q.start(...MOCK);
    const numbers = [];
    for (let asked = await q.next(); !asked.done; asked = await q.next()) {
      numbers.push(asked.number);
      await (asked.number === 1 ? q.step('skip') : q.answer(asked.number === 2 ? 'wrong' : keyOf(asked.prompt)));
    }
    expect(numbers).toEqual([1, 2, 3, 1]);
    const again = await q.step('next', '--number', '2');
    expect(again).toMatchObject({ given: 'wrong', paper: { blank: [1] } });
    await q.answer(keyOf(again.prompt));
    expect(await q.finish()).toMatchObject({
      marks: { earned: 8, total: 12 },
      study_first: ['a'],
      nodes: [{ result: '2/3' }],
    });
  });

  it('passes each free answer to the judge, who can give part marks', async () => {
    const { q } = paper();
    await q.start(...MOCK);
    for (const text of ['one', 'two', 'three']) await q.next().then(() => q.answer(text));
    expect((await q.refuses('finish')).message).toContain('--marks');
    expect(await q.step('hand-in')).toMatchObject({
      phase: 'judging',
      given: 'one',
      question: { number: 1, marks: 4 },
    });
    expect((await q.refuses('grade', 'partial', '--marks', '5')).message).toContain('0 to 4');
    expect(await q.step('grade', 'partial', '--marks', '3')).toMatchObject({
      given: 'two',
      key: expect.stringContaining('key-b'),
    });
    await q.step('grade', 'partial');
    expect((await q.step('grade', 'incorrect')).phase).toBe('done');
    expect((await q.finish()).by_topic).toEqual([{ id: 'a', title: 'About a', earned: 5, total: 12 }]);
  });

  it('runs its clock from the first question, and leaves unseen what was never reached', async () => {
    const { v, q } = paper();
    await q.start(...MOCK);
    v.setDay(TODAY, '13:00');
    await q.answer(keyOf((await q.next()).prompt));
    v.setDay(TODAY, '13:20');
    const late = await q.next();
    expect(late.paper.seconds_left).toBe(600);
    v.setDay(TODAY, '13:31');
    expect((await q.refuses('answer', keyOf(late.prompt))).message).toContain('Time is up');
    expect((await q.finish()).marks).toEqual({ earned: 4, total: 12 });
    expect(v.evidence().flatMap(({ verdict }) => verdict ?? [])).toEqual(['correct', 'skipped']);
  });

  it('draws by weight, says what is unstudied, and fails no new topic', async () => {
    const v = vault({
      'kb/a.md': node('a', { weight: 3 }, deck('a', 20)),
      'kb/b.md': node('b', NEW, deck('b', 20)),
      'kb/c.md': node('c', { weight: 0 }),
    });
    const q = sit(v);
    expect((await q.start(...MOCK, '--count', '12')).unstudied).toEqual({ questions: 3, share: 0.25, nodes: ['b'] });
    const first = [];
    for (let asked = await q.next(); !asked.done; asked = await q.next()) {
      first.push(asked.prompt);
      await (nodeAsked(asked) === 'a' ? q.answer(keyOf(asked.prompt)) : q.step('skip'));
    }
    expect((await q.finish()).parts.map(({ key }) => key)).toEqual(['a']);
    await q.start(...MOCK, '--count', '12');
    expect((await q.play('+'.repeat(12))).filter(({ prompt }) => first.includes(prompt))).toEqual([]);
  });

  function mixed() {
    const items = Array.from({ length: 12 }, (_, n) => ({
      id: n,
      node: 'a',
      type: 'subjective',
      question: `Problem ${n}`,
      answer: 'worked',
      source_type: n < 2 ? 'exam' : 'homework',
    }));
    const topics = ['a', 'b', 'c', 'd'].map((id) => [`kb/${id}.md`, node(id, {}, deck(id, 10))]);
    const v = vault({ ...Object.fromEntries(topics), 'problems/bank/b.json': JSON.stringify(items) });
    const onPaper = () => v.evidence().find(({ type }) => type === 'started').items;
    return { v, q: sit(v), problems: () => onPaper().filter(({ question }) => question.bank).length, onPaper };
  }

  it('is at most a third cards while the bank has problems', async () => {
    const { q, problems, onPaper } = mixed();
    await q.start(...MOCK, '--count', '12');
    expect([onPaper().length, problems()]).toEqual([12, 8]);
  });

  it('keeps to a source type, and refuses one that has no item', async () => {
    const { q, onPaper } = mixed();
    expect((await q.refuses('start', ...MOCK, '--source-type', 'example')).message).toContain('--source-type all');
    await q.start(...MOCK, '--source-type', 'exam');
    const prompts = onPaper().map(({ question }) => question.prompt);
    expect(prompts.sort()).toEqual(['Problem 0', 'Problem 1']);
  });

  it('takes fresh problems before the clock starts, first on a topic with no questions', async () => {
    const { v, q } = paper();
    v.write('kb/z.md', node('z', {}, ''));
    const { slots, total_marks } = await q.step('start', ...MOCK, '--problems', '1');
    expect([slots.map((slot) => slot.node), total_marks]).toEqual([['z'], 16]);
    expect((await q.refuses('next')).code).toBe('out_of_order');
    expect((await q.refuses('next', '--number', '1')).code).toBe('out_of_order');
    const written = [{ slot: slots[0].slot, type: 'subjective', question: 'Derive the bound.', answer: 'Sum it.' }];
    expect((await q.step('add', JSON.stringify(written), '--next')).paper.begun).toBe(false);
    await q.step('next', '--number', String(slots[0].slot));
    await q.answer('By adding');
    await q.step('hand-in');
    await q.step('grade', 'partial', '--marks', '3');
    expect((await q.finish()).marks).toEqual({ earned: 3, total: 16 });
  });

  it('is sat and marked by the moves of a turn', async () => {
    const { v } = paper();
    begin(v.context(), { style: 'mock', count: 1 });
    const open = () => openQuiz(v.context(), {});
    const move = (made) => play(v.context(), { place: open().place, move: made });
    expect(turnOf(open()).question).toBeNull();
    for (const made of [{ move: 'next' }, { move: 'answer', text: 'half' }]) await move(made);
    expect(turnOf(open()).prompt.choices.map(({ key }) => key)).toEqual(['h', 'g']);
    await move({ move: 'hand_in' });
    expect((await move({ move: 'marks', text: '1,5' })).outcome).toBe('scored');
    expect((await sit(v).finish()).marks).toEqual({ earned: 1.5, total: 4 });
  });
});

it('an exam quiz ends with the progress panel', async () => {
  const { q } = paper();
  expect((await q.whole(['--style', 'exam'], '++s')).debrief.at(-1)).toMatch(/0 of 1 topics proven.*Open mistakes: 1/s);
});
