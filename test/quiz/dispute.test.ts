import { expect, test } from 'vitest';
import { sit, vaultOf } from './sit.ts';

const dispute = (q, number, ...more) => q.step('void', '--number', String(number), '--reason', 'misjudged', ...more);

async function begun(cards = 8) {
  const v = vaultOf({ a: cards });
  const q = sit(v);
  await q.start('a', '--count', '4');
  return { v, q };
}

test('a number names an earlier question, and the open one stays open', async () => {
  const { v, q } = await begun();
  const [first] = await q.play('-');
  const open = await q.next();
  expect(await dispute(q, 1, '--faulty')).toMatchObject({
    phase: 'question',
    dropped: { number: 1, prompt: first.prompt, withheld: true, replaced: true },
    renumbered: [{ number: 1, prompt: open.prompt }],
  });
  expect((await q.play('++++'))[0].prompt).toBe(open.prompt);
  expect((await q.finish()).nodes).toMatchObject([{ result: '4/4' }]);
  expect((await v.json(['show', 'a'])).cards.filter(({ withheld }) => withheld)).toMatchObject([
    { front: first.prompt },
  ]);
});

test('a number that names no question is refused', async () => {
  const { q } = await begun();
  for (const number of ['0', '5']) expect((await q.refuses('void', '--number', number)).message).toContain('1 to 4');
  expect((await q.refuses('void', '--number', 'x')).message).toContain('number of a question');
});

test('the slot of a replacement can be filled while another question is open', async () => {
  const q = sit(vaultOf({ a: '' }));
  await q.fill(await q.startFresh('a', '--count', '2'));
  await q.play('-');
  await q.next();
  await q.fill(await dispute(q, 1));
  await q.play('++');
  expect((await q.finish()).nodes).toMatchObject([{ result: '2/2' }]);
});

test('a void after the finish withdraws the preview, and asks a replacement', async () => {
  const { v, q } = await begun();
  await q.play('++--');
  const { proposal } = await q.finish();
  expect(await dispute(q, 4)).toMatchObject({ phase: 'ready', dropped: { replaced: true } });
  await v.refuses(['apply', proposal]);
  await q.play('+');
  expect((await q.finish('--yes')).nodes).toMatchObject([{ result: '3/4' }]);
  expect((await q.refuses('void', '--number', '3', '--reason', 'too')).message).toContain('undo');
  await v.ok(['undo']);
  expect((await dispute(q, 3)).phase).toBe('ready');
});

test('a refused void leaves the quiz finished, with its preview', async () => {
  const { q } = await begun();
  await q.play('++--');
  const { proposal } = await q.finish();
  await q.refuses('void', '--number', '3');
  expect(await q.step('status')).toMatchObject({ phase: 'finished', unapplied: [{ proposal }] });
});

test('voiding every miss makes no pass, however the replacements go', async () => {
  const { q } = await begun();
  await q.play('++--');
  for (const number of [4, 3]) await dispute(q, number);
  await q.play('++');
  expect(await q.finish()).toMatchObject({
    proposal: null,
    nodes: [{ result: null, line: expect.stringContaining('neither a pass nor a fail') }],
  });
});

test('voiding the questions still to come makes no pass', async () => {
  const { q } = await begun(4);
  await q.play('++');
  for (const number of ['4', '3']) await q.step('void', '--number', number);
  expect((await q.finish()).nodes).toMatchObject([{ result: null }]);
});
