import { describe, expect, it } from 'vitest';
import { sit, vaultOf } from '../quiz/sit.ts';
import { deck, keyOf, NEW, node, vault } from '../vault.ts';
import { site } from '../web/site.ts';
import { KEY, sit as sitAtTerminal } from './terminal-script.ts';

describe('--next', () => {
  it('asks the next question only once the last is settled, and says when none is left', async () => {
    const q = sit(vaultOf({ a: 2 }));
    const { next: first, phase } = await q.start('a', '--next');
    expect([phase, first.number]).toEqual(['question', 1]);
    expect(await q.step('answer', keyOf(first.prompt), '--next')).not.toHaveProperty('next');
    expect(await q.step('confidence', '3', '--next')).toMatchObject({ verdict: 'correct', next: { number: 2 } });
    expect(await q.step('answer', 'other', '--confidence', '2', '--next')).not.toHaveProperty('next');
    expect(await q.step('grade', 'incorrect', '--next')).toMatchObject({ phase: 'done', next: { done: true } });
  });

  it("waits for slots, for a miss's cause and for the start of a paper's clock", async () => {
    const q = sit(vaultOf({ a: 12 }));
    expect(await q.startFresh('a', '--next')).not.toHaveProperty('next');
    expect(await q.start('--style', 'mock', '--replace', '--next')).toMatchObject({ paper: { begun: false } });
    await q.start('a', '--style', 'unit', '--replace');
    await q.step('predict', '0.5', '--next');
    await q.step('answer', 'other');
    expect(await q.step('grade', 'incorrect', '--next')).not.toHaveProperty('next');
    expect(await q.step('grade', 'incorrect', '--cause', 'gap', '--next')).toHaveProperty('next.number', 2);
  });

  it('prints the question for a reader too', async () => {
    expect(await vaultOf({ a: 3 }).ok(['proctor', 'start', 'a', '--no-fresh', '--next'])).toMatch(/Question a-\d/);
  });
});

describe('--brief', () => {
  it('leaves out what is empty or repeated, and keeps a zero', async () => {
    const v = vaultOf({ a: 3 });
    const brief = async (...args: string[]) => JSON.parse(await v.ok(['proctor', ...args, '--brief']));
    expect(await brief('start', 'a', '--no-fresh', '--next')).toMatchObject({ answered: 0, next: { done: false } });
    const reply = await brief('skip', '--next');
    expect(JSON.stringify(reply)).not.toMatch(/:(?:null|""|\[\]|\{\})/);
    expect(Object.keys(reply.next)).not.toContain('next_step');
    expect(reply.key).toMatch(/\S/);
  });
});

describe('briefing', () => {
  it('rebuilds the views, and gives the mission, the queue and the open quiz without its key', async () => {
    const v = vaultOf({ a: 3 });
    v.write('MISSION.md', 'To pass.');
    const { next } = await sit(v).start('a', '--next');
    const reply = await v.json(['briefing']);
    expect(reply).toMatchObject({
      mission: 'To pass.',
      queue: { due: [{ id: 'a' }] },
      open_quiz: { phase: 'question' },
    });
    expect(JSON.stringify(reply)).not.toContain(keyOf(next.prompt));
    expect(v.has('kb/today.md')).toBe(true);
  });

  it('gives broken settings, with what is wrong', async () => {
    const reply = await vault({ 'lstack.yaml': 'language: elvish\n' }).json(['briefing']);
    expect(reply).toMatchObject({
      settings: 'language: elvish\n',
      queue: null,
      warnings: [expect.stringContaining('language')],
    });
  });
});

describe('one yes', () => {
  it('records a study with its summary and cards, and one undo takes all back', async () => {
    const before = node('a', NEW);
    const v = vault({ 'kb/a.md': before });
    const { parts } = await v.json(['study', 'a', '-'], {
      input: 'Light feeds it.\n\n## Cards\nLeaf::Blatt\n\n## Aha\nGreen!',
    });
    expect(parts).toHaveLength(1);
    await v.ok(['apply']);
    expect(await v.json(['show', 'a'])).toMatchObject({ status: 'learning', cards: [{}, { back: 'Blatt' }] });
    expect(v.read('kb/a.md')).toMatch(/Light feeds it\..*## Aha\s+- Green!/s);
    await v.ok(['undo']);
    expect(v.read('kb/a.md')).toBe(before);
  });

  const unasked = () =>
    vault({ 'lstack.yaml': 'confirm_quiz_results: false\n', 'kb/a.md': node('a', {}, deck('a', 3)) });

  it("is not asked for a quiz's results if the settings say so, until they are undone", async () => {
    const v = unasked();
    const q = sit(v);
    expect(await q.whole(['a'], '+++')).toMatchObject({ applied: true, preview: expect.stringContaining('3/3') });
    await v.ok(['undo']);
    expect(await q.finish()).toMatchObject({ applied: false, proposal: expect.any(String) });
    expect(v.read('kb/a.md')).not.toContain('3/3');
  });

  it('is not asked in the terminal either, which still shows the preview', async () => {
    const v = unasked();
    await sit(v).start('a');
    await sit(v).play('++');
    const { screen } = await sitAtTerminal(v, {}, 'Enter', KEY, '3', 'Enter');
    expect(screen).toMatch(/last_result.*3\/3.*Written/s);
    expect(v.read('kb/a.md')).toContain('3/3');
  });

  it('is not asked on the page either, which still shows the preview', async () => {
    const v = unasked();
    const { quiz } = await sit(v).start('a');
    await sit(v).play('+++');
    const { text, post } = site(v);
    const place = /data-place="(\w+)"/.exec(await text('/quiz'))?.[1];
    const shown = await (await post('/quiz/step', { fields: Object.entries({ quiz, place, move: 'score' }) })).text();
    expect(shown).toMatch(/Written.*change-preview/s);
  });
});

describe('a limit', () => {
  it('cuts a list and the findings, the gravest first, and gives the full count', async () => {
    const v = vault({ 'kb/a.md': node('a', { status: 'reviewing' }), 'kb/z.md': node('z', { prereqs: ['nowhere'] }) });
    expect(await v.json(['list', '--limit', '1'])).toMatchObject({ nodes: [{ id: 'a' }], total: 2 });
    const { findings, total } = JSON.parse((await v.run(['lint', '--limit', '1', '--json'])).stdout);
    expect(findings).toMatchObject([{ level: 'ERROR' }]);
    expect(total).toBeGreaterThan(1);
  });
});

describe('an empty answer', () => {
  it('is a miss in flash, and refused elsewhere', async () => {
    const q = sit(vaultOf({ a: 3 }));
    await q.start('a', '--next');
    expect(await q.refuses('answer', ' ')).toMatchObject({ code: 'usage' });
    await q.start('a', '--style', 'flash', '--replace', '--next');
    expect(await q.step('answer', ' ')).toMatchObject({ verdict: 'skipped', key: expect.any(String) });
  });
});
