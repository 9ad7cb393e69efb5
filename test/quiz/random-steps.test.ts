import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readHistory } from '../../src/vault/evidence/history.ts';
import { deck, keyOf } from '../vault.ts';
import { freshQuestion, sit, vaultOf } from './sit.ts';

const STEPS = [
  ...['next', 'answer hm', 'answer true --confidence 4', 'confidence 2', 'hint', 'skip', 'probe x', 'predict 0.5'],
  ...['correct', 'partial', 'incorrect', 'slip'].flatMap((grade) => [`grade ${grade}`, `grade ${grade} --by learner`]),
  ...['void', 'void --reason leaked', 'void --faulty --reason wrong'],
];

/** Steps that move a quiz on, so that a run gets further than its first refusals. */
const step = fc.oneof(
  { arbitrary: fc.constant('onward'), weight: 20 },
  { arbitrary: fc.constantFrom(...STEPS), weight: 20 },
  { arbitrary: fc.constantFrom('finish', 'abandon'), weight: 1 },
);

it('holds its rules under any sequence of steps', async () => {
  const steps = fc.array(step, { minLength: 25, maxLength: 40 });
  const property = fc.asyncProperty(steps, fc.nat(999), async (sequence, seed) => {
    const v = vaultOf({ a: `${deck('a', 2)}\n\nQuestion t-1::False, key-t-1\n\nQuestion t-2::True, key-t-2` });
    const q = sit(v);
    let status = await q.startFresh('a', '--seed', `${seed}`);
    const missed = new Set();
    for (const name of sequence) {
      const onward: Record<string, string[]> = {
        slots: ['add', JSON.stringify(status.slots.map(({ slot }: { slot: number }) => freshQuestion(slot)))],
        question: ['answer', seed % 2 === 0 ? 'true' : keyOf(status.question?.prompt ?? '')],
        confidence: ['confidence', '3'],
        judging: ['grade', 'incorrect'],
      };
      const before = v.evidence();
      const args = name === 'onward' ? (onward[status.phase] ?? ['next']) : name.split(' ');
      const { stdout } = await v.run(['--json', 'proctor', ...args]);
      const { error, ...reply } = JSON.parse(stdout);
      const events = v.evidence();
      status = await q.step('status');

      expect(events.slice(0, before.length)).toEqual(before);
      if (error) {
        expect(['out_of_order', 'refused']).toContain(error.code);
        expect(events).toEqual(before);
      } else {
        // The reply comes from the state in memory, and the status from a fold of the file.
        expect(status).toMatchObject({ phase: reply.phase, total: reply.total });
        if ('key' in reply) expect(reply).toMatchObject(status.marking);
      }

      const earned = events.filter((one) => one.type !== 'verdict' && (one.confidence || one.text === ''));
      const texts = events.flatMap((one) => (one.type === 'answered' ? [one.text] : []));
      const current = earned.some(({ item }) => item === events.findLast(({ type }) => type === 'asked')?.item);
      const allowed = [...texts, ...(current ? [keyOf(status.question?.prompt ?? '')] : [])];
      // The preview shows the missed fresh questions that it would keep, whose keys came with their verdicts.
      for (const { type, item, question } of name === 'finish' ? events : [])
        if (type === 'added' && missed.has(item)) allowed.push(question.answer);
      for (const key of `${stdout}${JSON.stringify(status)}`.match(/key-[\w-]+/g) ?? []) expect(allowed).toContain(key);

      for (const { type, item, verdict, by } of events.slice(before.length)) {
        if (type !== 'verdict') continue;
        if (verdict === 'correct') expect(missed).not.toContain(item);
        else if (by !== 'learner') missed.add(item);
      }
      expect(readHistory(v.store).answers).toHaveLength(status.answered);
    }
  });
  await fc.assert(property, { numRuns: 15 });
});
