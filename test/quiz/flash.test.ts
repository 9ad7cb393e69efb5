import { expect, test } from 'vitest';
import { KEY, sit as sitAtTerminal } from '../cli/terminal-script.ts';
import { deck, keyOf, NEW, node, vault } from '../vault.ts';
import { nodeAsked, sit, vaultOf } from './sit.ts';

const FLASH = ['--style', 'flash'];

/** Answers the next question in these words, where KEY stands for its key. Any other answer is graded a miss. */
async function say(q, words: string, ...flags: string[]) {
  const reply = await q.step('answer', words.replace('KEY', keyOf((await q.next()).prompt)), ...flags);
  return reply.phase === 'judging' ? q.step('grade', words.includes('KEY') ? 'correct' : 'incorrect') : reply;
}

async function run(cards: number | string = 9) {
  const q = sit(vaultOf({ a: cards }));
  await q.start('a', ...FLASH);
  return q;
}

test('a run takes 20 stored questions, leaves no slot, and announces topic and count', async () => {
  const started = await sit(vaultOf({ a: 23 })).startFresh('a', ...FLASH);
  expect(started).toMatchObject({ total: 20, slots: [] });
  expect(started.notes.join('\n')).toMatch(/About a: 20 questions[\s\S]*3 more/);
});

test('the scope is a node, a branch or the whole vault, where unopened nodes come last', async () => {
  const q = sit(vault({ 'kb/a.md': node('a'), 'kb/a/b.md': node('b'), 'kb/c.md': node('c', NEW, deck('c', 9)) }));
  expect((await q.start('a', '--alone', ...FLASH)).total).toBe(1);
  expect((await q.start('a', '--replace', ...FLASH)).total).toBe(2);
  expect((await q.start('--replace', ...FLASH)).total).toBe(11);
  await q.start('--replace', '--count', '2', ...FLASH);
  expect((await q.play('++')).map(nodeAsked).sort()).toEqual(['a', 'b']);
});

test('only questions that are missed, due or unseen are asked, and a refusal says when the next is due', async () => {
  const v = vaultOf({ a: 3 });
  const q = sit(v);
  await q.whole(['a', ...FLASH], '+-');
  expect((await q.whole(['a', ...FLASH], '++')).total).toBe(2);
  v.setDay('2026-03-11');
  await q.start('a', ...FLASH);
  await q.play('+'.repeat((await q.step('status')).total));
  await q.finish();
  const { message } = await q.refuses('start', 'a', ...FLASH);
  const due = /due on (\S+)\. .*--practice/.exec(message)?.[1] ?? '';
  v.setDay(due);
  expect((await q.start('a', ...FLASH)).total).toBeGreaterThan(0);
});

test('a scope with no question says how to add one', async () => {
  expect((await sit(vaultOf({ a: '' })).refuses('start', ...FLASH)).message).toContain('Add a card');
});

test('difficulty is mixed', async () => {
  const items = [1, 1, 1, 5, 5, 5].map((difficulty, i) => {
    return { id: `q${i}`, type: 'subjective', question: `Question d${difficulty}-${i}`, answer: 'x', difficulty };
  });
  const q = sit(vault({ 'problems/bank/b.json': JSON.stringify(items) }));
  await q.start(...FLASH);
  expect((await q.play('ssssss')).map(nodeAsked).join('')).toMatch(/^(?:d1d5){3}$|^(?:d5d1){3}$/);
});

test.each(['true', 't', 'I think T', 'no idea, but true'])('"%s" answers a verdict', async (text) => {
  expect(await say(await run('It halves::True'), text)).toMatchObject({ verdict: 'correct', judged_by: 'rule' });
});

test('a letter answers a choice, also with a hedge', async () => {
  const q = await run('Which?\nA. stack\nB. heap\n?\nB');
  const letter = 'ab'[(await q.next()).options.indexOf('heap')];
  expect(await say(q, `maybe ${letter}`)).toMatchObject({ verdict: 'correct', judged_by: 'rule' });
});

test.each([
  ['KEY', 'high', 'brief', /^$/],
  ['pretty sure KEY', 'medium', 'brief', /^$/],
  ['a stack', 'high', 'correction', /worth correcting/],
  ['I think KEY', 'low', 'reassurance', /better than you thought/],
  ['maybe a stack', 'low', 'memory_hook', /hook/],
  ['no idea, but KEY', 'guess', 'why', /the why is in kb\/a.md/],
  ['no idea, but a stack', 'guess', 'why', /the why/],
])('"%s" is heard as %s, which sets the tone to %s', async (words, inferred_confidence, tone, remark) => {
  const reply = await say(await run(), words);
  expect(reply).toMatchObject({ phase: 'ready', inferred_confidence, tone });
  expect(reply.remarks.join('')).toMatch(remark);
});

test("the agent's reading of the wording wins over the phrase list", async () => {
  expect(await say(await run(), 'KEY', '--confidence', 'low')).toMatchObject({ tone: 'reassurance' });
});

test('an inferred confidence never reaches the node', async () => {
  const v = vaultOf({ a: 3 });
  const q = sit(v);
  await q.start('a', ...FLASH);
  for (const level of ['high', 'high', '4']) await say(q, 'KEY', '--confidence', level);
  await q.finish('--yes');
  expect(await v.json(['show', 'a'])).toMatchObject({ confidence: 2, last_result: '3/3' });
});

test('three sure and right in a row suggest harder material; three wrong or unsure offer a review', async () => {
  const q = await run();
  const replies = [];
  for (const words of ['KEY', 'KEY', 'KEY', 'KEY', 'no', 'I think KEY', 'maybe no', 'KEY']) {
    replies.push(await say(q, words));
  }
  expect(replies.map(({ pace }) => pace)).toEqual([null, null, 'harder', null, null, null, 'slow_down', null]);
  expect(replies[2].remarks.at(-1)).toContain('harder material');
  expect(replies[6].remarks.at(-1)).toMatch(/slow down.*reread About a/);
});

test('it ends with the score, the missed items with their answers, and a next step', async () => {
  const { score, missed, debrief, asked } = await sit(vaultOf({ a: 3 })).whole(['a', ...FLASH], '+-s');
  expect(score).toEqual({ correct: 1, total: 3 });
  expect(missed).toEqual(asked.slice(1).map(({ prompt }) => ({ node: 'a', prompt, answer: keyOf(prompt) })));
  expect(debrief.join('\n')).toContain(keyOf(asked[1].prompt));
  expect(debrief.at(-1)).toMatch(/^Next: read About a/);
});

test('the terminal asks no confidence, and adds no second next step', async () => {
  const { screen } = await sitAtTerminal(vaultOf({ a: 1, b: 1 }), { node: 'a', style: 'flash' }, KEY, 'Enter', 'y');
  expect(screen.match(/Next:/g)).toHaveLength(1);
});
