import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lastingEvents } from '../../src/progress/lasting-events.ts';
import { PlainVerdicts } from '../../src/progress/plain-verdict.ts';
import { Totals } from '../../src/progress/totals.ts';
import { readHistory, readHistoryOf, readTotals } from '../../src/vault/history.ts';
import { sit, vaultOf } from '../quiz/sit.ts';

const maybe = <T>(one: fc.Arbitrary<T>) => fc.option(one, { nil: undefined, freq: 2 });
const text = fc.oneof(fc.string(), fc.constantFrom('堆是什么？', 'a\nb', '\\(x\\)', ''));
const id = fc.nat(30).map(String);
const stamp = (type: string, days: string[]) => ({
  v: fc.constant(1),
  type: fc.constant(type),
  id,
  at: fc.nat(9).map((second) => `2026-03-01T08:00:0${second}.000Z`),
  day: fc.constantFrom(...days),
  quiz: fc.constantFrom('q', 'r', 's'),
});
const plain = { noNullPrototype: true };
const verdictOn = (days: string[]) =>
  fc.record(
    {
      ...stamp('verdict', days),
      item: fc.nat(20),
      question: fc.constantFrom('a#1', 'a#2', 'b#1'),
      node: fc.constantFrom('a', 'b', null),
      fingerprint: fc.constant('f'),
      style: fc.constant('standard'),
      attempt: fc.constant(1),
      confidence: maybe(fc.constantFrom(1, 4, 'sure')),
      prompt: maybe(text),
      verdict: fc.constantFrom('correct', 'incorrect', 'unmarked'),
      by: fc.constantFrom('rule', 'agent', 'learner'),
      feedback: maybe(text),
    },
    plain,
  );

it.each([false, true])('reads a verdict line as JSON.parse does, whole or torn (fleeting: %s)', (fleeting) => {
  const verdicts = new PlainVerdicts({ fleeting });
  let taken = 0;
  const ending = fc.constantFrom('', '\n', '\r\n', 'x\n');
  fc.assert(
    fc.property(verdictOn(['2026-03-01', '2026-02-30']), fc.nat(2), ending, (event, cut, end) => {
      const line = JSON.stringify(event).slice(0, -cut || undefined) + end;
      if (verdicts.at(line, 0) !== null) taken += 1;
      expect(lastingEvents(line, verdicts)).toEqual(lastingEvents(line));
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(taken).toBeGreaterThan(20);
});

it('reads escapes in a prompt and in feedback without parsing the whole line, and declines a broken one', () => {
  const [event] = fc.sample(verdictOn(['2026-03-01']), { seed: 1, numRuns: 1 });
  const texts = { prompt: 'Is \\(x\\) "odd"?', feedback: 'No.\n\u0001' };
  const line = JSON.stringify({ ...event, item: 1, node: 'a', confidence: 1, verdict: 'correct', ...texts });
  expect(new PlainVerdicts().at(line, 0)).toEqual(JSON.parse(line));
  expect(new PlainVerdicts().at(line.replace('u0001', 'u00'), 0)).toBeNull();
});

it('totals the same day by day as all at once, in whatever order the files come', () => {
  const v = vaultOf({ a: 1 });
  const fileOn = (days: string[]) =>
    fc.array(
      fc.oneof(
        { weight: 12, arbitrary: verdictOn(days) },
        fc.tuple(verdictOn(days), id).map(([event, replaces]) => ({ ...event, replaces })),
        fc.tuple(verdictOn(days), id).map(([event, one]) => ({ ...event, type: 'voided', cancels: [one] })),
        verdictOn(days).map((event) => ({ ...event, type: 'finished', title: 't', bonus: 500 })),
      ),
      { maxLength: 5 },
    );
  const days = [['01'], ['01', '02'], ['02', '03'], ['04']].map((some) => some.map((day) => `2026-03-${day}`));
  let divided = 0;
  fc.assert(
    fc.property(fc.tuple(...days.map(fileOn)), (files) => {
      for (const [place, events] of files.entries()) {
        const lines = events.map((event) =>
          JSON.stringify({ ...event, id: `${place}-${event.id}${event.type === 'verdict' ? '' : event.type}` }),
        );
        const within = (line: string) => line.replace(/("replaces":"|"cancels":\[")/, `$1${place}-`);
        v.write(`log/evidence/${place}.jsonl`, lines.map(within).join('\n'));
      }
      const whole = readHistory(v.root);
      const { totals, history } = readTotals(v.root);
      if (history.answers.length < whole.answers.length) divided += 1;
      expect(totals).toEqual(new Totals().add(whole));
      expect(history.finished).toEqual(whole.finished);
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(divided).toBeGreaterThan(20);
});

it('leaves out the answers to other nodes’ cards when asked for one node', async () => {
  const v = vaultOf({ a: 3, b: 3 });
  await sit(v).whole(['a'], '+-+');
  await sit(v).whole(['b'], '+++');
  const ofA = readHistory(v.root).answers.filter(({ node }) => node === 'a');
  expect(ofA).toHaveLength(3);
  expect(readHistoryOf(v.root, new Set(['a']))).toMatchObject({ answers: ofA, unsettled: [] });
});
