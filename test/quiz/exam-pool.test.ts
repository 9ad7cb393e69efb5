import { describe, expect, it } from 'vitest';
import { node } from '../vault.ts';
import { choice, examOf } from './exam-bank.ts';

const figure = (path: string) => ({ requires_assets: true, assets: [{ path, role: 'figure' }] });

describe("an exam's pool", () => {
  it('has bank items only, never a card or a fresh one, and ten by default', async () => {
    const { begin, q } = examOf(Array.from({ length: 12 }, (_, i) => choice(`q${i}`, { node: 'a' })));
    expect(await begin()).toMatchObject({ total: 10, slots: [] });
    expect((await q.next()).prompt).toBe('Pick q0');
    await q.step('void');
    expect((await q.next()).prompt).toBe('Pick q10');
  });

  it('matches --chapter to chapter or phase exactly, and --from-chapter to that and later', async () => {
    const { ids, refusal } = examOf([
      choice('zero', { chapter: 0 }),
      choice('named', { chapter: 'ch1_stack' }),
      choice('phase', { chapter: undefined, phase: 1 }),
      choice('eleven', { chapter: 11 }),
      choice('none', { chapter: undefined }),
    ]);
    expect(await ids('--chapter', '0')).toEqual(['zero']);
    expect(await ids('--chapter', '1')).toEqual(['named', 'phase']);
    expect(await ids('--from-chapter', '1')).toEqual(['eleven', 'named', 'phase']);
    expect(await refusal('--chapter', '2')).toContain('chapters 0, 1, 11');
    expect(await refusal('--chapter', '1', '--from-chapter', '1')).toContain('not both');
    expect(await refusal('--chapter', 'one')).toContain('number of a chapter');
  });

  it("keeps to a named node's branch", async () => {
    const files = { 'kb/a/b.md': node('b'), 'kb/c.md': node('c') };
    const { ids, refusal } = examOf([choice('x', { node: 'a' }), choice('y', { node: 'b' }), choice('z')], files);
    expect(await ids('a')).toEqual(['x', 'y']);
    expect(await ids('a', '--alone')).toEqual(['x']);
    expect(await refusal('c')).toContain('No bank item belongs to kb/c.md');
  });

  it('blocks and names an item whose figure is missing or outside the vault, and a stub with no page', async () => {
    const { begin } = examOf(
      [
        choice('shown', figure('sources/a.svg')),
        choice('gone', figure('sources/gone.svg')),
        choice('outside', figure('../a.svg')),
        choice('stub', { question_text_status: 'stub' }),
        choice('plain'),
      ],
      { 'sources/a.svg': '<svg/>' },
    );
    const started = await begin();
    expect(started).toMatchObject({ total: 2, excluded: { blocked: ['gone', 'outside', 'stub'] } });
    expect(started.notes.join('\n')).toMatch(/gone is blocked: .*gone\.svg is missing/);
    expect((await begin('--no-images')).excluded.blocked).toEqual(['shown', 'gone', 'outside', 'stub']);
  });

  it('says why when everything is blocked, or there is no bank', async () => {
    expect(await examOf([choice('gone', figure('x.png'))]).refusal()).toMatch(/blocked: gone \(.*x\.png/);
    expect(await examOf([]).refusal()).toContain('problems/bank/');
  });

  it('is not something that another style silently takes flags for', async () => {
    const { q } = examOf([choice('x')]);
    expect((await q.refuses('start', 'a', '--from-chapter', '0')).message).toContain('takes no --from-chapter');
  });
});

describe('source types', () => {
  const bank = [choice('h', { source_type: 'homework' }), choice('e', { source_type: 'exam' }), choice('u')];

  it('restrict the pool, leave out untagged items and report how many', async () => {
    const { begin, ids, refusal } = examOf(bank);
    expect(await begin('--source-type', 'homework')).toMatchObject({ total: 1, excluded: { untagged: 1 } });
    expect(await ids('--source-type', 'Homework,exam')).toEqual(['h', 'e']);
    expect(await ids('--source-type', 'exam', '--source-type', 'homework')).toEqual(['h', 'e']);
    expect(await ids()).toEqual(['h', 'e', 'u']);
    expect(await refusal('--source-type', 'example')).toContain('1 untagged, the rest homework, exam');
    expect(await refusal('--source-type', 'hw')).toContain('no source type "hw"');
  });

  it('can be saved as the standing scope, and cleared', async () => {
    const { begin, ids, refusal } = examOf(bank);
    expect(await refusal('--save-scope')).toContain('needs a --source-type');
    await begin('--source-type', 'homework', '--save-scope');
    expect(await ids()).toEqual(['h']);
    await begin('--source-type', 'all', '--save-scope');
    expect(await ids()).toHaveLength(3);
  });

  it('announce an override, leave the saved scope alone, and then ask whether to keep it', async () => {
    const { begin, ids, q } = examOf(bank);
    await q.step('scope', 'homework');
    const started = await begin('--source-type', 'all');
    expect(started).toMatchObject({ total: 3, scope_override: true });
    expect(started.notes[0]).toContain('One-off override');
    const { keep_scope } = await q.finish();
    expect(keep_scope.question).toContain('Keep that');
    expect(await ids()).toEqual(['h']);
    expect((await q.finish()).keep_scope).toBeUndefined();

    await q.step('scope', ...keep_scope.source_type);
    expect((await q.step('status')).phase).toBe('finished');
    expect((await q.step('scope')).saved_scope).toEqual([]);
    expect(await ids()).toHaveLength(3);
  });
});

describe("an exam's order", () => {
  async function afterAMissInChapterOne() {
    const item = (id: string, chapter: number, difficulty: number, more = {}) =>
      choice(id, { chapter, difficulty, ...more });
    const exam = examOf(
      [
        item('mastered1', 3, 1, { node: 'm' }),
        item('mastered5', 3, 5, { node: 'm' }),
        item('neutral1', 2, 1),
        item('neutral4', 2, 4),
        item('neutral4too', 2, 4),
        item('weak3', 1, 3),
        item('weak1', 1, 1),
      ],
      { 'kb/m.md': node('m', { status: 'reviewing', passes_in_a_row: 1 }) },
    );
    await exam.begin('--chapter', '1', '--count', '1');
    await exam.pick(false);
    return exam;
  }

  it('is weak easy first, then neutral and mastered hard first, in fill_gaps and shore_up', async () => {
    const { ids } = await afterAMissInChapterOne();
    const order = ['weak1', 'weak3', 'neutral4', 'neutral4too', 'neutral1', 'mastered5', 'mastered1'];
    expect(await ids()).toEqual(order);
    expect(await ids('--mode', 'shore_up', '--from-chapter', '1')).toEqual(order);
    expect(await ids('--mistakes')).toEqual(['weak3']);
  });

  it('is easy first throughout in from_scratch, with ties by weak, neutral, mastered', async () => {
    const { ids } = await afterAMissInChapterOne();
    const order = ['weak1', 'neutral1', 'mastered1', 'weak3', 'neutral4', 'neutral4too', 'mastered5'];
    expect(await ids('--mode', 'from_scratch')).toEqual(order);
  });

  it("takes a chapter as weak after a miss on a card of that chapter's node", async () => {
    const { ids, q } = examOf([choice('one'), choice('two', { chapter: 2 })], { 'kb/a.md': node('a', { chapter: 2 }) });
    await q.start('a', '--practice');
    while ((await q.next()).prompt !== 'Question a-1') await q.step('void');
    await q.step('skip');
    expect(await ids()).toEqual(['two', 'one']);
  });

  it('needs a chapter for shore_up', async () => {
    expect(await examOf([choice('x')]).refusal('--mode', 'shore_up')).toContain('needs a chapter');
  });
});

describe('a missing difficulty', () => {
  const rich = { type: 'subjective', knowledge_points: ['a', 'b', 'c'], question: 'Prove that the sum is an integral' };

  it.each([
    [{}, 1],
    [{ question: 'Sum up who must approve the time limit' }, 1],
    [{ knowledge_points: ['a', 'b'] }, 2],
    [{ answer_source_pages: [3, 4] }, 2],
    [{ chapter: 3 }, 2],
    [figure('sources/a.svg'), 2],
    [{ question: '用归纳法证明' }, 3],
    [{ question: 'Prove by induction that the matrix has a limit' }, 3],
    [{ type: 'code', knowledge_points: ['a', 'b', 'c'] }, 3],
    [{ ...rich, type: 'choice' }, 4],
    [rich, 4],
    [{ ...rich, chapter: 3 }, 5],
    [{ ...rich, difficulty: 1 }, 1],
  ])('of %j is %i', async (more, level) => {
    const others = [1, 2, 3].map((chapter) => choice(`c${chapter}`, { chapter }));
    const { order } = await examOf([choice('x', more), ...others], { 'sources/a.svg': '<svg/>' }).begin();
    expect(order.find(({ id }: { id: string }) => id === 'x').difficulty).toBe(level);
  });

  it('comes with its reason, and is not written', async () => {
    const { v, begin } = examOf([choice('x', rich)]);
    const before = v.read('problems/bank/items.json');
    const { order } = await begin();
    expect(order[0].difficulty_reason).toBe('from its structure: 3 knowledge points, sums, integrals, an open answer');
    expect(v.read('problems/bank/items.json')).toBe(before);
  });
});
