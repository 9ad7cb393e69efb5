import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sizesFor } from '../../src/quiz/styles/unit/unit.ts';
import { NEW, PROVEN, unitVault } from './unit-vault.ts';

const nodesOf = (items) => items.map(({ question, slot }) => (question ?? slot).node);
const on = (day) => ({ last_studied: day, sessions: [day] });
const bank = (items) => ({ 'problems/bank/b.json': JSON.stringify(items) });

describe('the scope of a unit quiz', () => {
  it('is the branch most recently completed, unless one is named', async () => {
    const { start } = unitVault({
      w: [4, on('2026-03-06')],
      'w/x': [4, on('2026-03-07')],
      y: [4, on('2026-03-08')],
      'y/z': [4, NEW],
    });
    expect((await start()).scope).toBe('w');
    expect((await start('u', '--replace')).scope).toBe('u');
  });

  it('lists new nodes, offers a partial quiz and never asks them', async () => {
    const { startFresh, plan } = unitVault({ 'u/n': [8, NEW], z: [8, NEW] });
    const started = await startFresh('u');
    expect(started).toMatchObject({ partial: true, new_nodes: ['n'] });
    expect(started.notes[0]).toContain('partial quiz');
    expect(started.next_step).toContain('proctor abandon');
    expect(new Set(nodesOf(plan()))).toEqual(new Set(['u', 'v', 'e']));
  });

  it('is refused when all of it is new', async () => {
    const { q } = unitVault({ z: [8, NEW] });
    expect((await q.refuses('start', 'z', '--style', 'unit')).message).toContain('still new');
  });
});

describe('the items of a unit quiz', () => {
  it('number 8 to 12', async () => {
    const { q, start } = unitVault();
    for (const count of ['7', '13']) await q.refuses('start', 'u', '--style', 'unit', '--count', count);
    expect((await start('u', '--count', '12')).total).toBe(12);
  });

  it('give each node one at its level, where bloom overrides the kind', async () => {
    const { startFresh } = unitVault({
      'u/f': [8, { kind: 'fact' }],
      'u/p': [8, { kind: 'procedure' }],
      'u/b': [8, { kind: 'fact', bloom: 'Analyse' }],
    });
    const { slots } = await startFresh('u');
    const levels = Object.fromEntries(slots.map(({ node, brief }) => [node, /level (\w+)/.exec(brief)?.[1]]));
    expect(levels).toEqual({ u: 'understand', v: 'understand', f: 'remember', p: 'apply', b: 'analyze' });
  });

  it('name the nodes that do not fit, and take them first next time', async () => {
    const { q, start, plan } = unitVault(Object.fromEntries([...'abcdfghij'].map((id) => [`u/${id}`, [3]])));
    expect((await start('u')).notes.join()).toContain('no room');
    const first = nodesOf(plan());
    await q.step('predict', '0.5');
    await q.play('+'.repeat(12));
    await start('u', '--replace');
    expect(new Set([...first, ...nodesOf(plan())]).size).toBe(12);
  });

  it('take about 30% from other branches whatever the store of the branch', () => {
    const supply = fc.record({ own: fc.integer({ min: 2, max: 12 }), nodes: fc.integer({ min: 1, max: 30 }) });
    const count = fc.option(fc.integer({ min: 8, max: 12 }), { nil: undefined });
    fc.assert(
      fc.property(supply, count, (store, wanted) => {
        const { own, earlier } = sizesFor(wanted, { ...store, earlier: 12 });
        expect(Math.abs(earlier / (own + earlier) - 0.3)).toBeLessThan(0.1);
        expect(own).toBeLessThanOrEqual(store.own);
      }),
    );
  });

  it('take weak nodes of other branches first', async () => {
    const { start, plan } = unitVault({ f: [8, PROVEN], g: [8, PROVEN], h: [8, PROVEN], weak: [8] });
    for (const seed of '1234') {
      await start('u', '--replace', '--seed', seed);
      expect(nodesOf(plan())).toContain('weak');
    }
  });

  it('bring back open mistakes as parallels, and a right answer closes them', async () => {
    const { v, q, startFresh, plan } = unitVault();
    const { asked } = await q.whole(['e', '--count', '2'], '--');
    v.setDay('2026-03-12');
    const started = await startFresh('u');
    expect(
      plan()
        .flatMap(({ parallel }) => parallel ?? [])
        .sort(),
    ).toEqual(asked.map(({ id }) => id).sort());
    expect(JSON.stringify(started.slots)).toContain(asked[0].prompt);
    await q.fill(started);
    await q.step('predict', '1');
    await q.play('+'.repeat(10));
    expect((await v.json(['progress'])).open_mistakes).toEqual([]);
  });

  it('have the forms discriminate and find_error', async () => {
    const { startFresh, plan } = unitVault();
    await startFresh('u');
    expect(
      plan()
        .flatMap(({ slot }) => slot?.form ?? [])
        .sort(),
    ).toEqual(['discriminate', 'find_error']);
  });

  it('take a form from the bank without an agent, and say which cannot be had', async () => {
    const item = {
      id: 'x',
      node: 'v',
      type: 'subjective',
      form: 'find_error',
      question: 'Spot it',
      answer: 'Here',
      source: 'teacher',
    };
    const { start, plan } = unitVault({}, bank([item]));
    const notes = (await start('u')).notes.join();
    expect(plan().map(({ question }) => question.prompt)).toContain('Spot it');
    expect(notes).toContain('discriminate');
    expect(notes).not.toContain('find_error');
  });

  it('are never seen ones, and it says when too few are left', async () => {
    const { v, q, whole, start, plan } = unitVault({ u: [5], 'u/v': [5] });
    const { asked } = await whole('+-+-+-+-+-');
    v.setDay('2026-03-12');
    expect((await start('u')).notes.join()).toContain('only 4 of the 8');
    expect(plan().filter(({ question }) => asked.some(({ id }) => id === question.id))).toEqual([]);
    await q.step('predict', '1');
    await q.play('++++');
    expect((await q.refuses('start', 'u', '--style', 'unit', '--no-fresh', '--replace')).message).toContain('not seen');
  });

  it('prefer production to choice', async () => {
    const choice = (id) => ({
      id,
      node: 'v',
      type: 'choice',
      question: `Pick ${id}`,
      options: ['x', 'y'],
      answer: 'A',
      source: 'teacher',
    });
    const { start, plan } = unitVault({}, bank([...'abcdefgh'].map(choice)));
    await start('u');
    expect(plan().filter(({ question }) => question.type === 'choice')).toEqual([]);
  });
});
