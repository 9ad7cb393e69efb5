import { describe, expect, it } from 'vitest';
import { deck, NEW, node, TODAY, vault } from '../vault.ts';
import { nodeAsked, sit, vaultOf } from './sit.ts';

const repeats = (nodes: unknown[]) => nodes.filter((one, place) => one === nodes[place - 1]);
const prompts = (asked: { prompt: string }[]) => asked.map(({ prompt }) => prompt);

function branch(children: Record<string, Record<string, unknown>>) {
  const files = Object.entries(children).map(([id, fields]) => [`kb/top/${id}.md`, node(id, fields, deck(id, 6))]);
  return vault({ 'kb/top.md': node('top', {}, deck('top', 6)), ...Object.fromEntries(files) });
}

describe('a standard quiz', () => {
  it('asks for a scope when it has none', async () => {
    expect(await sit(vaultOf({ a: 3 })).refuses('start')).toMatchObject({ code: 'usage', exit: 2 });
  });

  it('takes five nodes of a branch, the nearest review first and new ones last', async () => {
    const on = (day: number) => ({ next_review: `2026-03-${day}` });
    const q = sit(branch({ a: NEW, b: on(25), c: on(11), d: on(12), e: on(13), f: on(14) }));
    const { total, notes } = await q.start('top');
    const nodes = (await q.play('+'.repeat(total))).map(nodeAsked);
    expect(nodes.toSorted().join(' ')).toBe('c c d d e e f f top top');
    expect(repeats(nodes)).toEqual([]);
    expect(notes[0]).toContain('5 of');
  });

  it('gives each node three or more questions, with a card and a fresh one among them', async () => {
    const q = sit(branch({ a: {}, b: {} }));
    const started = await q.startFresh('top');
    await q.fill(started);
    const asked = await q.play('+'.repeat(started.total));
    expect(asked).toHaveLength(10);
    for (const id of ['top', 'a', 'b']) {
      const fresh = asked.filter(({ node }) => node === id).map(({ label }) => label !== null);
      expect(fresh.length).toBeGreaterThanOrEqual(3);
      expect(new Set(fresh).size).toBe(2);
    }
  });

  it('leaves out descendants with --alone', async () => {
    const { asked } = await sit(branch({ a: {} })).whole(['top', '--alone'], '+++++');
    expect(new Set(asked.map(nodeAsked))).toEqual(new Set(['top']));
  });

  it('turns to Terms when cards run short, and says when there are too few', async () => {
    const q = sit(vaultOf({ a: `${deck('a', 1)}\n\n## Terms\n- heap :: a tree` }));
    expect(await q.start('a')).toMatchObject({ total: 2, slots: [], notes: [expect.stringContaining('only 2')] });
    await q.play('+');
    expect((await q.next()).prompt).toContain('heap');
  });

  it('does not ask both sides of a card while there are other cards', async () => {
    const q = sit(vaultOf({ a: [...'12345'].map((n) => `front ${n}:::back ${n}`).join('\n\n') }));
    for (const seed of '12') {
      await q.start('a', '--seed', seed, '--replace');
      const cards = prompts(await q.play('sssss')).map((prompt) => prompt.at(-1));
      expect(new Set(cards).size).toBe(5);
    }
  });

  it('takes a missed question first, then the unseen, then the least recently asked', async () => {
    const v = vaultOf({ a: 5 });
    const q = sit(v);
    const [oldest] = prompts((await q.whole(['a'], '+')).asked);
    v.setDay('2026-03-11');
    const [older] = prompts((await q.whole(['a'], '+')).asked);
    v.setDay('2026-03-12');
    const [newer, missed] = prompts((await q.whole(['a'], '+-')).asked);
    v.setDay('2026-03-13');
    const order = prompts((await q.whole(['a'], '+++++')).asked);
    expect(order).toEqual([missed, expect.any(String), oldest, older, newer]);
  });
});

describe('a drill', () => {
  it('asks four a node, never two in a row, and names no node before the answer', async () => {
    const q = sit(vaultOf({ alpha: 6, beta: 6, gamma: 3 }));
    const started = await q.start('--style', 'drill');
    const asked = await q.play('+'.repeat(started.total));
    expect(asked).toHaveLength(11);
    expect(repeats(asked.map(nodeAsked))).toEqual([]);
    expect(JSON.stringify([started, asked.map(({ prompt, ...rest }) => rest)])).not.toMatch(/alpha|beta|gamma/);
  });

  it('takes due nodes, then untested ones, up to the budget, and names those that would not count', async () => {
    const untested = { last_tested: null, last_result: null, next_review: null };
    const nodes = { a: untested, b: untested, c: {}, d: {}, e: {}, f: { last_studied: TODAY }, g: NEW };
    const files = Object.entries(nodes).map(([id, fields]) => [`kb/${id}.md`, node(id, fields)]);
    const q = sit(vault(Object.fromEntries(files)));
    const { total, skipped } = await q.start('--style', 'drill');
    expect(skipped).toMatchObject([{ id: 'f', why: 'you studied it today' }]);
    expect((await q.play('+'.repeat(total))).map(nodeAsked).toSorted()).toEqual(['a', 'c', 'd', 'e']);
  });

  it.each([
    [3, 1],
    [4, 4],
  ])("after %i reviews today takes %i nodes: the rest of today's share, or another session", async (done, taken) => {
    const tested = { last_tested: TODAY, next_review: '2026-04-01' };
    const files = Array.from({ length: 9 }, (_, i) => [`kb/n${i}.md`, node(`n${i}`, i < done ? tested : {})]);
    const q = sit(vault(Object.fromEntries(files)));
    const { total } = await q.start('--style', 'drill');
    expect(new Set((await q.play('+'.repeat(total))).map(nodeAsked)).size).toBe(taken);
  });

  it.each([1, 6, 10])('has the %i questions that were asked for', async (count) => {
    const q = sit(vaultOf({ a: 4, b: 4, c: 4 }));
    expect((await q.start('--style', 'drill', '--count', `${count}`)).total).toBe(count);
  });

  it.each([
    [{ a: 4, b: 4 }, 3],
    [{ a: 4, b: 4 }, 4],
    [{ a: 4, b: 1, c: 4 }, 5],
    [{ a: 4, b: 1, c: 4 }, 8],
  ])('takes enough of the nodes %j to alternate %i questions', async (cards, count) => {
    const q = sit(vaultOf(cards));
    await q.start('--style', 'drill', '--count', `${count}`);
    expect(repeats((await q.play('+'.repeat(count))).map(nodeAsked))).toEqual([]);
  });

  it('keeps the stand-in for a voided question apart from its node', async () => {
    const q = sit(vaultOf({ a: 6, b: 6 }));
    await q.start('--style', 'drill');
    const voided = await q.next();
    await q.step('void');
    expect(repeats([voided, ...(await q.play('+'.repeat(8)))].map(nodeAsked))).toEqual([]);
  });

  it('says so when nothing is due', async () => {
    const q = sit(vaultOf({ a: 4 }, { next_review: '2026-04-01' }));
    expect((await q.refuses('start', '--style', 'drill')).message).toContain('Nothing is ready');
  });
});

it('a fresh question is refused if it was seen under a node outside the quiz', async () => {
  const q = sit(vaultOf({ a: 4, b: 4 }));
  const [seen] = (await q.whole(['a'], '+')).asked;
  const [{ slot }] = (await q.startFresh('b')).slots;
  const again = JSON.stringify([{ slot, type: 'subjective', question: seen.prompt, answer: 'x' }]);
  expect((await q.refuses('add', again)).message).toContain('has seen this question');
});

describe('practice', () => {
  it('asks every question, whatever the schedule, and scores nothing', async () => {
    const q = sit(vaultOf({ a: 12 }, { next_review: '2026-04-01' }));
    const finished = await q.whole(['a', '--practice'], '+'.repeat(12));
    expect(finished).toMatchObject({ score: { correct: 12, total: 12 }, proposal: null, nodes: [{ result: null }] });
  });

  it('asks the open mistakes until they are answered on a later day', async () => {
    const v = vaultOf({ a: 3 });
    const q = sit(v);
    const missed = prompts((await q.whole(['a'], '+-s')).asked).slice(1);
    for (const day of [TODAY, '2026-03-11']) {
      v.setDay(day, '13:00');
      expect(prompts((await q.whole(['--mistakes'], '++')).asked).toSorted()).toEqual(missed.toSorted());
    }
    expect((await q.refuses('start', '--mistakes')).message).toContain('no open mistake');
  });

  it('closes a missed fresh question by a parallel one, which needs an agent', async () => {
    const v = vaultOf({ a: '' });
    const q = sit(v);
    await q.fill(await q.startFresh('a', '--count', '1'));
    await q.play('-');
    await q.finish();
    v.setDay('2026-03-11');
    expect((await q.refuses('start', '--mistakes', '--no-fresh')).message).toContain('not stored');
    const started = await q.startFresh('--mistakes');
    expect(started.slots[0].brief).toContain('Question fresh-1');
    await q.fill(started);
    await q.play('+');
    await q.finish();
    expect((await q.refuses('start', '--mistakes')).message).toContain('no open mistake');
  });
});
