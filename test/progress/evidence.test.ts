import { describe, expect, it } from 'vitest';
import { readHistory } from '../../src/vault/evidence/history.ts';
import { sit, vaultOf } from '../quiz/sit.ts';

async function played(marks: string) {
  const v = vaultOf({ a: 3 });
  const q = sit(v);
  await q.start('a');
  await q.play(marks);
  return { v, q, text: v.read(q.file()) };
}

describe('evidence from two devices', () => {
  it('merges by time, and a second copy of a file adds nothing', async () => {
    const laptop = await played('---');
    const v = vaultOf({ a: 3 });
    v.setDay('2026-03-11');
    await sit(v).whole(['a'], '++');
    v.write('log/evidence/z.jsonl', laptop.text);
    v.write('log/evidence/z (conflicted copy).jsonl', laptop.text.replaceAll('\n', '\r\n'));
    const { answers } = readHistory(v.store);
    expect(answers).toHaveLength(5);
    expect((await v.json(['progress'])).open_mistakes).toHaveLength(1);
  });

  it('makes a retake of a quiz that is open elsewhere, and never adds to its file', async () => {
    const laptop = await played('++');
    const v = vaultOf({ a: 3 });
    const q = sit(v);
    v.write(laptop.q.file(), laptop.text);
    expect((await q.whole(['a'], '+++')).preview).toContain('you saw its answers');
    const { quiz } = await laptop.q.step('status');
    expect((await q.refuses('finish', '--quiz', quiz)).message).toContain('not open on this device');
    expect(v.read(laptop.q.file())).toBe(laptop.text);
  });
});

describe('a verdict torn by a crash', () => {
  it.each(['status', 'next', 'finish'])('is given again by %s, if it was a rule’s', async (step) => {
    const { v, q, text } = await played('++');
    v.write(q.file(), text.slice(0, -40));
    expect((await q.step(step)).phase).not.toBe('probe');
    expect(readHistory(v.store).answers).toHaveLength(2);
    expect((await q.finish()).score).toEqual({ correct: 2, total: step === 'next' ? 3 : 2 });
  });

  it('is asked for again if it was the judge’s, and its key still counts as shown', async () => {
    const { v, q, text } = await played('-');
    v.write(q.file(), text.slice(0, -40));
    expect(readHistory(v.store).unsettled).toMatchObject([{ type: 'revealed' }]);
    expect((await q.step('status')).phase).toBe('judging');
    await q.step('grade', 'incorrect');
    expect(readHistory(v.store)).toMatchObject({ answers: [{ verdict: 'incorrect' }], unsettled: [] });
  });
});

it('passes over lines that are no events, and events of an unknown type', async () => {
  const { v, q, text } = await played('+');
  v.write(q.file(), `\uFEFF${text}null\n[1]\n<<<<<<< HEAD\n{"v":1,"type":"verdict"}\n{"v":1,"type":"constructor"}\n`);
  await q.play('+');
  expect(readHistory(v.store).answers).toHaveLength(2);
});

it('names a file of a newer format, leaves it alone, and can still start a quiz', async () => {
  const { v, q, text } = await played('+');
  const file = q.file();
  const newer = `${text}{"v":2,"type":"verdict"}\n`;
  v.write(file, newer);
  expect((await q.refuses('next')).message).toContain('newer lstack');
  expect((await q.start('a', '--replace')).warnings).toEqual([expect.stringContaining(file)]);
  expect(v.read(file)).toBe(newer);
});
