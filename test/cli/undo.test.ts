import fs from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { RESTING, reviewer } from '../quiz/reviewer.ts';
import { sit } from '../quiz/sit.ts';
import { adopted } from '../vault/layouts.ts';
import { deck, NEW, node, type TestVault, vault } from '../vault.ts';

const confirm = vi.hoisted(() => vi.fn());
vi.mock('@clack/prompts', () => ({ confirm, isCancel: (answer: unknown) => typeof answer === 'symbol' }));

const ITEM = JSON.stringify([{ id: 1, type: 'fill_blank', question: 'Two and two?', answer: 'four' }]);

const course = () =>
  vault({
    'kb/a.md': node('a', RESTING, 'Sun::star ^sun\n\nMoon::satellite\n\nThe ==heart== pumps [[b]].'),
    'kb/a/c.md': node('c', NEW, ''),
    'kb/b.md': node('b', {}, deck('b', 2)),
    'Spanish.csv': 'front,back,deck\ndog,perro,Animals\ncat,gato,Animals\nred,rojo,Colours\n',
  });

/** Leaves the undo records as 1.0.0 wrote them. */
function withOldRecords(v: TestVault) {
  for (const name of fs.readdirSync(v.path('.lstack/state/undo'))) {
    const [head = '', ...rest] = v.read(`.lstack/state/undo/${name}`).split('\n');
    const { day, about, keys, ...old } = JSON.parse(head);
    v.write(`.lstack/state/undo/${name}`, [JSON.stringify(old), ...rest].join('\n'));
  }
}

describe('an undo says what it takes back', () => {
  const CASES: [string[], string, string][] = [
    [
      ['record', 'b', '--result', '3/3'],
      'the result 3/3 for About b',
      'About b is back at "learning", due on 2026-03-10',
    ],
    [['study', 'c'], 'your study of About c', 'About c is back at "new"'],
    [['hint', 'b'], 'the hint on About b', 'kb/b.md is as before'],
    [['give-up', 'b'], 'giving up on About b', 'About b is back at "learning", due on 2026-03-10'],
    [['pause', 'b'], 'the change to About b', 'About b is no longer paused'],
    [['set', 'b', 'kind=fact'], 'the change to About b', 'kb/b.md is as before'],
    [['set', '--settings', 'exam_date=2026-06-01'], 'the change to your settings', 'exam_date is as before'],
    [['new', 'tries'], 'the new topic Tries', '1 note is gone'],
    [['new', 'tries', '--cards', deck('t', 2)], 'the new topic Tries', '2 cards in Tries are gone'],
    [['add', 'b', '--cards', 'Mars::planet'], 'the addition to About b', 'the card "Mars" is gone'],
    [
      ['add', 'b', '--bank', 'sums', ITEM],
      'the addition to problems/bank/sums.yaml',
      'the card "Two and two?" is gone',
    ],
    [['edit', 'a', 'sun', '--back', 'a star'], 'the change to About a', 'the card "Sun" is worded as before'],
    [['edit', 'a', 'sun', '--delete'], 'the change to About a', 'the card "Sun" is back'],
    [['edit', 'a', 'sun', '--suspend'], 'suspending a card of About a', 'the card is asked again'],
    [['move', 'a', '--to', 'sky'], 'the move of About a', 'kb/a.md is back in its place, with 1 other note'],
  ];

  describe.each([
    ['today', () => {}],
    ['1.0.0', withOldRecords],
  ])('with a record of %s', async (_, age) => {
    it.each(CASES)('after %j', async (command, what, effect) => {
      const v = course();
      await v.ok([...command, '--yes']);
      age(v);
      v.setDay('2026-05-10');
      expect(await v.ok(['undo'])).toBe(`Took back ${what} (2026-03-10): ${effect}.\n`);
    });
  });

  it.each([
    ['Spanish.csv', () => {}],
    ['Spanish', withOldRecords],
  ])('after the import of %s', async (name, age) => {
    const v = course();
    await v.ok(['import', 'Spanish.csv', '--yes']);
    age(v);
    expect(await v.ok(['undo'])).toBe(`Took back the import of ${name} (2026-03-10): 3 cards in 2 notes are gone.\n`);
  });

  it('after a quiz, a log note and a repair', async () => {
    const v = course();
    v.write('kb/d.md', node('wrong'));
    await v.ok(['lint', '--fix', '--yes']);
    const q = sit(v);
    await q.start('b');
    await q.play('++');
    await q.step('finish', '--yes');
    await v.ok(['wrap-up', '--yes']);
    expect(await v.ok(['undo'])).toMatch(/^Took back the log note of your session \(2026-03-10\): log\/\S+ is gone/);
    expect(await v.ok(['undo'])).toContain('Took back the result of your quiz on About b');
    expect(await v.ok(['undo'])).toContain('Took back the repairs to your notes');
  });
});

describe('an undo that would remove cards that were answered since', () => {
  async function studied(command = ['import', 'Spanish.csv']) {
    const v = course();
    await v.ok([...command, '--yes']);
    const r = reviewer(v).on(60);
    await r.run();
    return { v, r };
  }
  const cardCount = async (v: TestVault) =>
    (await v.json(['list'])).nodes.reduce((sum, { cards, bank }) => sum + cards + bank, 0);

  it.each([
    [['import', 'Spanish.csv'], 3],
    [['add', 'a', '--cards', 'Mars::planet'], 1],
    [['new', 'tries', '--kind', 'fact', '--cards', deck('t', 2)], 2],
  ])('of %j is previewed, and needs --yes', async (command, answered) => {
    const { v } = await studied(command);
    const count = await cardCount(v);
    const { code, stdout } = await v.run(['undo', '--json']);
    expect([code, JSON.parse(stdout)]).toMatchObject([1, { undone: false, answered, restored: [] }]);
    expect((await v.run(['undo'])).stdout).toMatch(/will be gone\. You have answered .*\n\n.*lstack undo --yes/);
    expect(await cardCount(v)).toBe(count);
    expect(await v.json(['undo', '--yes'])).toMatchObject({ undone: true });
    expect(await cardCount(v)).toBe(count - answered);
  });

  it('asks also for a bank item that was practised', async () => {
    const v = course();
    await v.ok(['add', 'c', '--bank', 'sums', ITEM, '--yes']);
    const q = sit(v);
    await q.start('c', '--practice');
    await q.next();
    await q.answer('four');
    expect((await v.run(['undo'])).stdout).toContain('"Two and two?" will be gone. You have answered that card since');
  });

  it('asks also with a record of 1.0.0', async () => {
    const { v } = await studied();
    withOldRecords(v);
    expect((await v.run(['undo'])).stdout).toContain('You have answered 3 of those cards since');
  });

  it.each([
    [true, false],
    [false, true],
    [Symbol('cancel'), true],
  ])('asks on a terminal, where the answer is %s', async (answer, stays) => {
    const { v } = await studied();
    confirm.mockResolvedValueOnce(answer);
    await v.ok(['undo'], { interactive: true });
    expect(confirm).toHaveBeenLastCalledWith({ message: 'Take it back?', initialValue: false });
    expect(v.has('kb/spanish.md')).toBe(stays);
  });

  it('never takes back a write that came in while it asked', async () => {
    const { v } = await studied();
    confirm.mockImplementationOnce(async () => Boolean(await v.ok(['pause', 'b', '--yes'])));
    expect((await v.run(['undo'], { interactive: true })).stderr).toContain('no longer the latest');
    expect([v.has('kb/spanish.md'), v.read('kb/b.md').includes('paused')]).toEqual([true, true]);
  });

  it('asks for no yes that it could not act on', async () => {
    const { v } = await studied();
    v.write('kb/spanish.md', `${v.read('kb/spanish.md')}\nMine.\n`);
    expect((await v.refuses(['undo'])).code).toBe('stale');
  });

  it('leaves their memory for the next import, whose own undo has nothing to ask', async () => {
    const { v, r } = await studied();
    const counts = await r.on(62).counts();
    await v.ok(['undo', '--yes']);
    await v.ok(['import', 'Spanish.csv', '--yes']);
    expect(await r.counts()).toEqual(counts);
    expect(await v.json(['undo'])).toMatchObject({ undone: true });
  });

  it('asks if the settings that come back would leave their notes out', async () => {
    const v = adopted({ 'Words.md': `#vocab\n\n${deck('w', 2)}\n` });
    await v.ok(['set', '--settings', 'layout.tags+=vocab', '--yes']);
    await reviewer(v).run();
    expect((await v.run(['undo'])).stdout).toContain(
      '2 cards in Words will be no longer studied, though no note is deleted',
    );
  });

  it('does not ask for the cards that an addition left alone', async () => {
    const v = course();
    await v.ok(['add', 'c', '--cards', 'Mars::planet', '--yes']);
    expect(await reviewer(v).run()).not.toContain('Mars');
    expect(await v.json(['undo'])).toMatchObject({ undone: true, answered: 0 });
  });
});

describe('an undo that only rewords or moves answered cards needs no yes', () => {
  it.each([
    ['every word of a card', 1, ['--front', 'Largest planet?', '--back', 'Jupiter']],
    ['the gaps of a cloze', 2, ['--front', 'The ==heart== ==pumps== blood.']],
  ])('after an edit of %s', async (_, place, flags) => {
    const v = course();
    await v.ok(['edit', 'a', (await v.json(['show', 'a'])).cards[place].id, ...flags, '--yes']);
    await reviewer(v).run();
    expect(await v.json(['undo'])).toMatchObject({
      undone: true,
      summary: expect.stringContaining('worded as before'),
    });
  });

  it('after a move that changed the links in cards, and the owner of bank items', async () => {
    const v = course();
    await v.ok(['add', 'b', '--bank', 'sums', ITEM, '--yes']);
    await v.ok(['move', 'b', '--to', 'blood', '--parent', 'a', '--yes']);
    await reviewer(v).run();
    expect(await v.json(['undo'])).toMatchObject({ undone: true, answered: 0 });
  });
});
