import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { keyOf, TODAY } from '../vault.ts';
import { sit, vaultOf } from './sit.ts';

describe('a node’s n/m', () => {
  it.each([
    ['counts right answers', 4, '+++-', '3/4'],
    ['takes partial and skipped as misses', 4, '+~s+', '2/4'],
    ['gives no point after a hint', 3, 'h++', '2/3'],
    ['leaves out questions never asked', 5, '++++', '4/4'],
    ['needs two answers', 5, '+', null],
    ['or all the questions that the node has', 1, '+', '1/1'],
  ])('%s', async (_, cards, marks, result) => {
    const { nodes, proposal } = await sit(vaultOf({ a: cards })).whole(['a'], marks);
    expect(nodes).toMatchObject([{ id: 'a', result }]);
    expect(proposal === null).toBe(result === null);
  });

  it('fails 2/3, and the preview says why', async () => {
    const { preview } = await sit(vaultOf({ a: 3 })).whole(['a'], '++-');
    expect(preview).toContain('below the pass threshold');
    expect(preview).not.toContain('- status');
  });

  it('comes with the confidence stated last', async () => {
    const q = sit(vaultOf({ a: 2 }));
    expect((await q.whole(['a'], '++')).preview).toContain('confidence: 2 → 3');
    expect((await q.finish('--confidence', 'About A=4')).preview).toContain('confidence: 2 → 4');
    expect((await q.refuses('finish', '--confidence', 'b=4')).code).toBe('not_found');
  });
});

describe('finish', () => {
  const PASSED = { status: 'reviewing', passes_in_a_row: 1, last_result: '3/3', next_review: '2026-03-13' };
  async function passed() {
    const v = vaultOf({ a: 3 });
    const q = sit(v);
    const before = v.read('kb/a.md');
    return { v, q, before, finished: await q.whole(['a'], '+++') };
  }

  it('writes no node, and `due` names the quiz until it is applied', async () => {
    const { v, before, finished } = await passed();
    expect(v.read('kb/a.md')).toBe(before);
    expect((await v.json(['due'])).unapplied).toMatchObject([{ quiz: finished.quiz }]);
    await v.ok(['apply']);
    expect(await v.json(['show', 'a'])).toMatchObject(PASSED);
    expect((await v.json(['due'])).unapplied).toEqual([]);
  });

  it('can be called again, but a result applies once', async () => {
    const { v, q, finished } = await passed();
    expect((await q.finish()).preview).toBe(finished.preview);
    await v.ok(['apply']);
    expect(await q.finish('--yes')).toMatchObject({ proposal: null, nodes: [{ result: '3/3' }] });
    await v.refuses(['apply', finished.proposal]);
    expect(await v.json(['show', 'a'])).toMatchObject(PASSED);
    expect(v.evidence().filter(({ type }) => type === 'finished')).toHaveLength(1);
  });

  it('keeps the answers when its preview is declined, and offers it again', async () => {
    const { v, q, before, finished } = await passed();
    await v.ok(['discard']);
    expect(v.read('kb/a.md')).toBe(before);
    expect((await q.finish('--yes')).preview).toBe(finished.preview);
    expect(await v.json(['show', 'a'])).toMatchObject(PASSED);
  });

  it('offers the result again after an undo', async () => {
    const { v, q, before } = await passed();
    await v.ok(['apply']);
    await v.ok(['undo']);
    expect(v.read('kb/a.md')).toBe(before);
    await v.ok(['apply', (await q.finish()).proposal]);
    expect(await v.json(['show', 'a'])).toMatchObject(PASSED);
    expect((await q.finish()).proposal).toBeNull();
  });

  it('replaces a stale preview, even days and a quiz later, and keeps the edit', async () => {
    const { v, q, before, finished } = await passed();
    v.write('kb/a.md', before.replace('What a is.', 'My own words.'));
    expect((await v.refuses(['apply'])).message).toContain(`proctor finish --quiz ${finished.quiz}`);
    v.setDay('2026-03-12');
    await q.start('a');
    await q.finish('--quiz', finished.quiz);
    await v.ok(['apply']);
    expect(await v.json(['show', 'a'])).toMatchObject({ ...PASSED, last_tested: TODAY });
    expect(v.read('kb/a.md')).toContain('My own words.');
  });

  it('offers only the nodes that are still unwritten', async () => {
    const v = vaultOf({ a: 2, b: 2 });
    const q = sit(v);
    await q.whole(['--style', 'drill'], '++++');
    await v.ok(['apply', '--only', 'a']);
    expect((await q.finish()).parts).toMatchObject([{ key: 'b' }]);
  });

  it('follows a node that has moved, and scores the others when one is gone', async () => {
    const v = vaultOf({ a: 2, b: 2, c: 2 });
    const q = sit(v);
    await q.start('--style', 'drill');
    await q.play('++++++');
    v.write('kb/c/a.md', v.read('kb/a.md'));
    for (const file of ['kb/a.md', 'kb/b.md']) fs.rmSync(v.path(file));
    expect((await q.finish('--yes')).parts).toMatchObject([{ key: 'a' }, { key: 'c' }]);
  });
});

describe('a test counts toward status', () => {
  const COUNTS = 'status: learning → reviewing';

  it('not as a retake, even if the first quiz was declined; but again the next day', async () => {
    const v = vaultOf({ a: 3 });
    const q = sit(v);
    await q.whole(['a'], '---');
    await v.ok(['discard']);
    const { preview } = await q.whole(['a'], '+++');
    expect(preview).toContain("doesn't count toward status because you saw its answers");
    expect(preview).not.toContain(COUNTS);
    v.setDay('2026-03-11');
    expect((await q.whole(['a'], '+++')).preview).toContain(COUNTS);
  });

  it('after one key was shown, but not after two, be they ungraded or voided', async () => {
    const q = sit(vaultOf({ a: 5 }));
    await q.start('a');
    await q.play('+');
    await q.step('void', '--reason', 'leaked');
    const warnings = async () => (await q.start('a', '--replace', '--seed', '2')).notes;
    await q.next();
    await q.answer('hm');
    expect(await warnings()).toEqual([expect.stringContaining("won't count")]);

    const other = sit(vaultOf({ a: 3 }));
    await other.whole(['a'], '+');
    expect((await other.whole(['a'], '+++')).preview).toContain(COUNTS);
  });

  it.each([
    ['not if the node is studied before the first answer', '', '+++', false],
    ['if it is studied only after the last', '+++', '', true],
  ])('%s', async (_, before, after, counts) => {
    const v = vaultOf({ a: 3 });
    const q = sit(v);
    await q.start('a');
    await q.play(before);
    await v.ok(['study', 'a', '--yes']);
    await q.play(after);
    expect((await q.finish()).preview.includes(COUNTS)).toBe(counts);
  });
});

describe('a quiz’s day', () => {
  async function begunAt(time: string, marks: string) {
    const v = vaultOf({ a: 3 }, { last_studied: TODAY });
    const q = sit(v);
    v.setDay(TODAY, time);
    await q.start('a');
    await q.play(marks);
    return { v, q };
  }

  it('stays that of its first answer across midnight', async () => {
    const { v, q } = await begunAt('23:55', '+');
    v.setDay('2026-03-11', '00:10');
    await q.play('++');
    expect((await q.finish('--yes')).preview).toContain('you studied it today');
    expect(await v.json(['show', 'a'])).toMatchObject({ last_tested: TODAY, status: 'learning' });
  });

  it('does not make a retake just after midnight a delayed test', async () => {
    const v = vaultOf({ a: 3 });
    const q = sit(v);
    v.setDay(TODAY, '23:55');
    await q.start('a');
    await q.play('-');
    v.setDay('2026-03-11', '00:05');
    await q.play('--');
    await q.finish();
    expect((await q.whole(['a'], '+++')).preview).toContain('you saw its answers today');
  });

  it('is not that of its start', async () => {
    const { v, q } = await begunAt('12:00', '');
    v.setDay('2026-03-12');
    await q.play('+++');
    await q.finish('--yes');
    expect(await v.json(['show', 'a'])).toMatchObject({ last_tested: '2026-03-12', status: 'reviewing' });
  });

  it('allows any pause within it', async () => {
    const { v, q } = await begunAt('08:00', '+');
    v.setDay(TODAY, '22:00');
    expect((await q.next()).number).toBe(2);
  });

  it('once past, leaves only finish after six idle hours', async () => {
    const { v, q } = await begunAt('23:00', '++');
    v.setDay('2026-03-11', '04:59');
    expect((await q.step('status')).phase).toBe('ready');
    v.setDay('2026-03-11', '05:01');
    expect((await q.refuses('next')).message).toContain('can only be finished');
    expect((await q.finish()).nodes).toMatchObject([{ correct: 2, total: 2 }]);
  });

  async function leftOvernight(answerTo: (prompt: string) => string[]) {
    const { v, q } = await begunAt('23:00', '++');
    await q.step('answer', ...answerTo((await q.next()).prompt));
    v.setDay('2026-03-11', '09:00');
    return q;
  }

  it('once past, still takes the grade that was outstanding, and asks nothing more', async () => {
    const q = await leftOvernight(() => ['in my own words', '--confidence', '3']);
    expect((await q.step('status')).phase).toBe('judging');
    expect((await q.step('grade', 'correct')).phase).toBe('expired');
    expect((await q.refuses('next')).message).toContain('can only be finished');
    expect((await q.finish()).nodes).toMatchObject([{ result: '3/3' }]);
  });

  it.each([
    ['by rule', (prompt: string) => [keyOf(prompt)], '3/3'],
    ['as skipped if no rule can mark it', () => ['hm', '--confidence', '3'], '2/3'],
  ])('once past, lets finish count an answer without a verdict %s', async (_, answerTo, result) => {
    const q = await leftOvernight(answerTo);
    expect((await q.finish()).nodes).toMatchObject([{ result }]);
  });
});
