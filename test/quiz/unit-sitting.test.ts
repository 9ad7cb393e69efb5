import { describe, expect, it } from 'vitest';
import { keyOf } from '../vault.ts';
import { PROVEN, unitVault } from './unit-vault.ts';

const verdicts = (id: string) => Array.from({ length: 8 }, (_, n) => `Claim ${id}${n}::true`).join('\n\n');
const proven = () =>
  unitVault({ u: [verdicts('u'), PROVEN], 'u/v': [verdicts('v'), PROVEN], e: [verdicts('e'), PROVEN] });

async function begun(unit: ReturnType<typeof unitVault>) {
  await unit.start('u');
  await unit.q.step('predict', '0.5');
  await unit.q.next();
  return unit.q;
}

describe('the prediction', () => {
  it('comes before the first question, and is refused once anything is revealed', async () => {
    const { q, start } = unitVault();
    await start('u');
    await q.refuses('next');
    await q.step('predict', '7/10');
    await q.play('s');
    expect((await q.refuses('predict', '0.1')).message).toContain('too late');
  });

  it('is stored as null when declined, and sure or not sure is asked before each key', async () => {
    const { v, q, start } = unitVault();
    await start('u');
    await q.step('predict', 'none');
    await q.next();
    expect(await q.step('answer', 'hm')).toMatchObject({ phase: 'confidence', key: null });
    expect(v.evidence()).toContainEqual(expect.objectContaining({ type: 'predicted', prediction: null }));
  });

  it('is not asked for again once declined, until one is volunteered', async () => {
    const { q, start } = unitVault();
    await start('u');
    await q.step('predict', 'none');
    expect((await start('u', '--replace')).phase).toBe('ready');
    expect((await q.next()).confidence).toBe('sure');
    await q.step('predict', '0.7');
    expect((await q.next()).confidence).toBe('none');
    expect((await start('u', '--replace')).phase).toBe('prediction');
  });
});

describe('the probe', () => {
  it('is allowed exactly once on a proven node, before the key is shown', async () => {
    const q = await begun(proven());
    expect(await q.answer('false')).toMatchObject({ phase: 'probe', key: null, verdict: null });
    expect((await q.step('status')).marking.key).toBeNull();
    await q.refuses('grade', 'slip');
    expect((await q.step('probe', 'I missed a not')).key).toMatch(/true/i);
    await q.refuses('probe', 'again');
    await q.refuses('grade', 'correct');
  });

  it('is not allowed on a node that is still being learnt', async () => {
    const q = await begun(unitVault({ e: [8] }));
    await q.answer('wrong');
    await q.refuses('probe', 'I misread');
  });

  it('marks a miss, so an agent cannot then be talked into correct', async () => {
    const q = await begun(unitVault({ u: [8, PROVEN], 'u/v': [8, PROVEN] }));
    await q.answer('wrong');
    await q.step('probe', 'I meant the other thing');
    await q.refuses('grade', 'correct');
  });

  it('makes a slip that is lost in the score but is no concept error', async () => {
    const unit = proven();
    const q = await begun(unit);
    await q.answer('false');
    await q.step('probe', 'I missed a not');
    await q.step('grade', 'slip');
    while (!(await q.next()).done) await q.answer('true');
    const finished = await q.finish();
    expect(finished).toMatchObject({ score: { correct: 9, total: 10 }, misses: [], weak_nodes: [] });
    expect(finished.nodes.every(({ correct, total }) => correct === total)).toBe(true);
    expect((await unit.v.json(['progress'])).open_mistakes).toEqual([]);
  });
});

describe('the debrief', () => {
  it('sets the score beside the prediction, and names weak nodes with a one-line note', async () => {
    const { debrief, weak_nodes, note, asked } = await unitVault().whole('-+++++++++', '50%');
    expect(debrief[0]).toBe('You predicted 50% and scored 90%.');
    expect(weak_nodes).toEqual([asked[0].node]);
    expect(note).toBe('You knew more than you thought.');
  });

  it('sets confidence beside outcome, with confident misses first and the cause that the judge gave', async () => {
    const { q, start } = unitVault();
    await start('u');
    await q.step('predict', 'none');
    for (const [sureness, cause] of [
      ['unsure', 'gap'],
      ['sure', 'misconception'],
    ] as const) {
      await q.next();
      await q.answer('wrong', sureness);
      expect((await q.step('grade', 'incorrect')).next_step).toContain('--cause');
      expect(await q.step('grade', 'incorrect', '--cause', cause)).toMatchObject({ needs_cause: false, remarks: [] });
    }
    const { debrief, misses } = await q.finish();
    expect(debrief[0]).toMatch(/Q1 .*not sure, wrong\n- Q2 .*: sure, wrong/);
    expect(misses).toMatchObject([
      { number: 2, cause: 'misconception' },
      { number: 1, cause: 'gap' },
    ]);
  });

  it('at 85% says what they can now do, and awards 50 XP once', async () => {
    const { v, q, whole } = unitVault();
    const finished = await whole('+++++++++-');
    expect(finished).toMatchObject({ passed: true, bonus_xp: 50, reteach: null });
    expect(finished.debrief.join('\n')).toContain('You can now:\n- explain');
    await q.finish();
    expect((await v.json(['progress'])).xp).toBe(9 * 15 + 5 + 50);
  });

  it('awards nothing below the bar, for a quiz left early, or in practice', async () => {
    for (const [marks = '', ...args] of [['++++++++++--', '--count', '12'], ['+++'], ['++++++++++', '--practice']]) {
      const { v, whole } = unitVault();
      expect((await whole(marks, '1', ...args)).bonus_xp).toBe(0);
      expect(v.evidence().filter(({ bonus }) => bonus)).toEqual([]);
    }
  });

  it('below the bar calls that normal and useful, and re-teaches the worst miss', async () => {
    const { debrief, reteach, asked } = await unitVault().whole('~-++++++++');
    expect(debrief.join()).toContain('normal and useful');
    expect(reteach).toMatchObject({ number: 2, key: keyOf(asked[1].prompt) });
  });

  it('hides XP without gamification, and speaks the language of the vault', async () => {
    const { v, whole } = unitVault();
    v.write('lstack.yaml', `${v.read('lstack.yaml')}gamification: false\nlanguage: zh\n`);
    const finished = await whole('++++++++++');
    expect(finished.debrief[0]).toContain('你预计');
    expect(JSON.stringify(finished.debrief)).not.toContain('XP');
    expect(finished).not.toHaveProperty('bonus_xp');
  });

  it.each([
    ['++++++++++', { kind: 'next_branch', node: 'z' }],
    ['++++++++--', { kind: 'requiz', on: '2026-03-13' }],
    ['+++++-----', { kind: 'remediation' }],
  ])('after %s gives one next step', async (marks, advice) => {
    expect((await unitVault({ z: [1, { status: 'new' }] }).whole(marks)).advice).toMatchObject(advice);
  });

  it.each([
    ['----+', 'requiz'],
    ['-----', 'review'],
  ])('advises review from five due questions: %s', async (marks, kind) => {
    const { v, q, whole } = unitVault();
    await q.whole(['e', '--count', '5'], marks);
    expect((await whole('++++++++++')).advice.kind).toBe(kind);
    expect(v.evidence().filter(({ type }) => type === 'finished')).toHaveLength(2);
  });
});

describe('the proposal', () => {
  async function missAll(unit: ReturnType<typeof unitVault>, write: (slot: number) => object, ...args: string[]) {
    const { slots } = await unit.startFresh('u', ...args);
    await unit.q.add(...slots.map(({ slot }) => ({ slot, type: 'subjective', answer: `why ${slot}`, ...write(slot) })));
    await unit.q.step('predict', '0.5');
    await unit.q.play('s'.repeat(10));
    return { ...(await unit.q.finish()), slots };
  }

  it('adds a card for each miss that has none, scored node or not, and never twice', async () => {
    const unit = unitVault({ 'u/w': [0], 'u/x': [0] });
    const { proposal, parts, nodes, slots, preview } = await missAll(unit, (slot) => ({
      question: `Why ${slot}?\n\nUse \`std::sort\`.`,
    }));
    expect(nodes.some(({ result }) => result === null)).toBe(true);
    expect(new Set(parts.map(({ key }) => key)).size).toBe(parts.length);
    expect(preview).toContain('AI-generated');
    await unit.v.ok(['apply', proposal]);
    const text = ['u', 'u/v', 'u/w', 'u/x', 'e'].map((path) => unit.v.read(`kb/${path}.md`)).join('');
    expect(text.match(/Why \d+\?/g)).toHaveLength(slots.length);
    expect(text.match(/Question /g)).toHaveLength(24);
    expect((await unit.q.finish()).proposal).toBeNull();
  });

  it('writes a missed choice as a card that is a choice', async () => {
    const unit = unitVault({ u: [0], 'u/v': [0] });
    const { proposal } = await missAll(unit, (slot) => ({
      type: 'choice',
      question: `Pick ${slot}`,
      options: ['good', 'bad'],
      answer: 'good',
    }));
    await unit.v.ok(['apply', proposal]);
    await unit.q.start('v');
    const { options } = await unit.q.next();
    expect((await unit.q.answer('AB'[options.indexOf('good')] ?? '')).verdict).toBe('correct');
  });

  it('says so when a miss cannot be written as a card', async () => {
    const { preview } = await missAll(unitVault(), (slot) => ({ question: `Why ${slot}?\nSay a::b` }));
    expect(preview).toContain('cannot be written as a card');
  });

  it('adds none in practice', async () => {
    expect((await missAll(unitVault(), (slot) => ({ question: `Why ${slot}?` }), '--practice')).proposal).toBeNull();
  });
});
