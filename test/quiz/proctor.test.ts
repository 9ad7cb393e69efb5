import { describe, expect, it } from 'vitest';
import { keyOf } from '../vault.ts';
import { freshQuestion, sit, vaultOf } from './sit.ts';

const CHOICE = 'Which is a tree?\nA) stack\nB) heap\nC) queue\nD) ring\n?\nB\nIt has a root.';

describe('keys', () => {
  it('are in no reply until the answer and its confidence are in', async () => {
    const v = vaultOf({ a: 4 });
    const q = sit(v);
    const started = await q.startFresh('a');
    const fresh = started.slots.map(({ slot }: { slot: number }) => ({
      ...freshQuestion(slot),
      explanation: 'key-why',
      keywords: ['key-word'],
    }));
    const replies = [started, await q.add(...fresh)];
    for (let left = started.total; left > 0; left -= 1) {
      const question = await q.next();
      replies.push(question, await q.step('status'), await q.step('hint'), await q.step('answer', 'hm'));
      replies.push(await q.step('status'), await q.next(), await q.refuses('grade', 'correct'));
      replies.push(await q.refuses('skip'), await v.ok(['proctor', 'status']));
      expect((await q.step('confidence', '2')).key).toBe(keyOf(question.prompt));
      await q.step('grade', 'incorrect');
    }
    expect(JSON.stringify(replies)).not.toContain('key-');
  });

  it('of a cloze and of a term are left out of the prose of a slot', async () => {
    const v = vaultOf({ a: 'The ==key-one== is hidden.\n\n## Terms\n- word :: key-two' });
    const { slots } = await sit(v).startFresh('a');
    expect(slots[0]).toMatchObject({ node: 'a', brief: expect.stringContaining('explain') });
    expect(slots[0].prose).toContain('What a is.');
    expect(JSON.stringify(slots)).not.toContain('key-');
  });
});

describe('slots', () => {
  it('must all be filled before the first question, and their questions are labelled', async () => {
    const q = sit(vaultOf({ a: '' }));
    const { slots } = await q.startFresh('a', '--count', '2');
    await q.fill({ slots: slots.slice(1) });
    expect((await q.refuses('next')).code).toBe('out_of_order');
    await q.fill({ slots: slots.slice(0, 1) });
    expect((await q.next()).label).toMatch(/AI-generated/);
  });

  it.each([
    [{ answer: undefined }, /answer is missing/],
    [{ slot: 9 }, /still open are: 2/],
    [{ slot: 1 }, /still open are: 2/],
    [{ type: 'essay' }, /expected one of/],
    [{ type: 'true_false' }, /true or false/],
    [{ type: 'choice', options: ['x', 'y'], answer: 'E' }, /letter or text/],
    [{ type: 'choice', options: ['x', '', 'y', 'z'], answer: 'C' }, /options is/],
    [{ question: 'Question fresh-1' }, /has seen/],
  ])('take none of the questions when one has %j', async (fault, message) => {
    const q = sit(vaultOf({ a: '' }));
    await q.startFresh('a', '--count', '2');
    const sent = JSON.stringify([freshQuestion(1), { ...freshQuestion(2), ...fault }]);
    expect((await q.refuses('add', sent)).message).toMatch(message);
    expect((await q.step('status')).slots).toHaveLength(2);
  });

  it('refuse a question that was shown before, even unanswered and respelt, but not one never shown', async () => {
    const q = sit(vaultOf({ a: '' }));
    await q.fill(await q.startFresh('a', '--count', '3'));
    await q.play('+');
    await q.next();
    await q.startFresh('a', '--count', '1', '--replace');
    for (const question of ['Question fresh-1', 'QUESTION  fresh-2?']) {
      expect((await q.refuses('add', JSON.stringify({ ...freshQuestion(1), question }))).message).toMatch(/has seen/);
    }
    expect((await q.add(freshQuestion(1, 'fresh-3'))).phase).toBe('ready');
  });
});

describe('options', () => {
  it('lose their labels and are shuffled by the seed; a letter means the place shown', async () => {
    const q = sit(vaultOf({ a: CHOICE }));
    const orders = [];
    for (const seed of '123451') {
      await q.start('a', '--seed', seed, '--replace');
      const { type, prompt, options } = await q.next();
      expect([type, prompt, options.toSorted()]).toEqual([
        'choice',
        'Which is a tree?',
        ['heap', 'queue', 'ring', 'stack'],
      ]);
      const letter = 'ABCD'.charAt(options.indexOf('heap'));
      const marked = { verdict: 'correct', judged_by: 'rule', key: `${letter}. heap`, explanation: 'It has a root.' };
      expect(await q.answer(`${letter})`)).toMatchObject(marked);
      orders.push(options.join());
    }
    expect(orders[5]).toBe(orders[0]);
    expect(new Set(orders).size).toBeGreaterThan(2);
  });

  it('keep their order when one refers to the others', async () => {
    const q = sit(vaultOf({ a: CHOICE.replace('ring', 'None of the above') }));
    for (const seed of '123') {
      await q.start('a', '--seed', seed, '--replace');
      expect((await q.next()).options).toEqual(['stack', 'heap', 'queue', 'None of the above']);
    }
  });
});

describe('grades', () => {
  async function answered(cards: string, text: string) {
    const v = vaultOf({ a: cards });
    const q = sit(v);
    await q.start('a');
    await q.next();
    return { v, q, reply: await q.answer(text) };
  }

  it('of a blank that does not match are the judge’s, so a synonym can pass', async () => {
    const { v, q, reply } = await answered('A ==heap== is a tree.', 'priority queue');
    expect(reply).toMatchObject({ phase: 'judging', verdict: null, key: 'A heap is a tree.' });
    await q.step('grade', 'correct');
    expect(v.evidence().at(-1)).toMatchObject({ verdict: 'correct', by: 'agent' });
  });

  it('never turn a rule’s miss into correct, even by way of another grade', async () => {
    const { q, reply } = await answered('A heap is sorted::False, only partly', 'true');
    expect(reply).toMatchObject({ verdict: 'incorrect', judged_by: 'rule' });
    await q.step('grade', 'partial', '--by', 'learner');
    expect((await q.refuses('grade', 'correct', '--by', 'learner')).code).toBe('refused');
  });

  it('never turn the agent’s miss into correct', async () => {
    const { q } = await answered('Q::A', 'B');
    await q.step('grade', 'partial');
    expect((await q.refuses('grade', 'correct')).code).toBe('refused');
  });

  it('of the learner’s own can be corrected until the next question', async () => {
    const { q } = await answered('Q::A\n\nR::A', 'B');
    await q.step('grade', 'incorrect', '--by', 'learner');
    await q.step('grade', 'correct', '--by', 'learner');
    await q.next();
    expect((await q.refuses('grade', 'incorrect', '--by', 'learner')).code).toBe('out_of_order');
    expect((await q.finish()).score).toEqual({ correct: 1, total: 2 });
  });

  it('add feedback to a rule’s verdict without changing who judged', async () => {
    const { v, q } = await answered('A heap is sorted::false', 't');
    await q.step('grade', 'incorrect', '--feedback', 'Only each path is.', '--cause', 'misconception');
    expect(v.evidence().at(-1)).toMatchObject({ by: 'rule', feedback: 'Only each path is.', cause: 'misconception' });
  });

  it('take a negative number as an answer, not as an option', async () => {
    const q = sit(vaultOf({ a: 'i squared::-1' }));
    await q.start('a');
    await q.next();
    expect((await q.step('answer', '-1', '--confidence', '4')).verdict).toBe('correct');
  });
});

describe('void', () => {
  it('puts a spare card in the place of the question', async () => {
    const q = sit(vaultOf({ a: 6 }));
    await q.start('a');
    const leaked = await q.next();
    expect(await q.step('void')).toMatchObject({ phase: 'ready', total: 5 });
    const asked = await q.play('+++++');
    expect(asked.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5]);
    expect(asked.map(({ id }) => id)).not.toContain(leaked.id);
  });

  it('opens a slot when there is no spare, and the voided question cannot fill it', async () => {
    const q = sit(vaultOf({ a: '' }));
    await q.fill(await q.startFresh('a', '--count', '1'));
    await q.next();
    const { slots } = await q.step('void');
    expect((await q.refuses('add', JSON.stringify(freshQuestion(slots[0].slot, 'fresh-1')))).code).toBe('refused');
    expect(await q.fill({ slots })).toMatchObject({ phase: 'ready', total: 1 });
  });

  it('needs a reason once there is an answer, and the preview shows it', async () => {
    const q = sit(vaultOf({ a: 4 }));
    await q.start('a');
    await q.play('+++-');
    expect((await q.refuses('void')).message).toContain('--reason');
    await q.step('void', '--reason', 'the figure was missing');
    const { nodes, preview } = await q.finish();
    expect(nodes[0].result).toBe('3/3');
    expect(preview).toContain('the figure was missing');
  });

  it('withholds a faulty question until it is edited', async () => {
    const v = vaultOf({ a: CHOICE });
    const q = sit(v);
    await q.start('a');
    await q.next();
    await q.step('void', '--faulty');
    expect((await q.refuses('start', 'a', '--no-fresh', '--replace')).message).toMatch(/nothing to ask/);
    v.write('kb/a.md', v.read('kb/a.md').replace('?\nB\n', '?\nC\n'));
    expect((await q.start('a', '--replace')).total).toBe(1);
  });
});

describe('steps out of order', () => {
  const STEPS = [
    'answer x',
    'confidence 3',
    'grade correct',
    'hint',
    'skip',
    'void',
    'probe x',
    'predict 0.5',
    'add {}',
  ];

  it.each([
    ['no quiz', [], [...STEPS, 'next', 'finish', 'abandon']],
    ['no question', ['start a --no-fresh'], STEPS],
    ['an open question', ['start a --no-fresh', 'next'], ['confidence 3', 'grade correct', 'probe x']],
    ['no confidence', ['start a --no-fresh', 'next', 'answer x'], ['answer y', 'hint', 'skip', 'finish']],
    ['no grade', ['start a --no-fresh', 'next', 'answer x --confidence 1'], ['answer y', 'grade slip', 'finish']],
    ['a finished quiz', ['start a --no-fresh', 'finish'], [...STEPS, 'next', 'abandon']],
    ['an abandoned quiz', ['start a --no-fresh', 'abandon'], [...STEPS, 'next', 'finish']],
  ])('with %s are refused, say what to do, and write nothing', async (_, before, refused) => {
    const v = vaultOf({ a: 3 });
    const q = sit(v);
    for (const step of before) await q.step(...step.split(' '));
    const evidence = v.evidence();
    for (const step of refused) {
      const error = { code: 'out_of_order', exit: 1, message: expect.stringContaining('`proctor ') };
      expect(await q.refuses(...step.split(' ')), step).toEqual(error);
    }
    expect(v.evidence()).toEqual(evidence);
  });

  it('do not include asking again: next repeats the open question', async () => {
    const q = sit(vaultOf({ a: 3 }));
    await q.start('a');
    expect(await q.next()).toEqual(await q.next());
  });

  it('include a second start, unless it replaces the first, whose answers are kept', async () => {
    const v = vaultOf({ a: 3 });
    const q = sit(v);
    await q.start('a');
    await q.play('+');
    expect((await q.refuses('start', 'a')).message).toContain('--replace');
    await q.refuses('start', 'missing', '--replace');
    expect((await q.step('status')).answered).toBe(1);
    await q.start('a', '--replace');
    expect(v.evidence().map(({ type }) => type)).toEqual(expect.arrayContaining(['verdict', 'abandoned']));
  });
});
