import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { addDays } from '../../src/core/model/day.ts';
import { allResults } from '../../src/progress/applied-results.ts';
import { totalsOf } from '../../src/progress/fold.ts';
import type { RawTotals } from '../../src/progress/totals.ts';
import { eventsIn, evidenceNames, readEvidence } from '../../src/vault/evidence/history.ts';
import {
  CHECKPOINT_NAME,
  DETAILS_NAME,
  loadCheckpoint,
  readTotals,
  storeTime,
} from '../../src/vault/evidence/totals.ts';
import { vaultOf } from '../quiz/sit.ts';
import { type TestVault, TODAY } from '../vault.ts';

/** Bytes. One event fits, and two do not. */
const ONE_EVENT = 300;
const CHECKPOINT_PATH = `.lstack/state/${CHECKPOINT_NAME}`;
const DETAILS_PATH = `.lstack/state/${DETAILS_NAME}`;
const plainFold = ({ store }: TestVault) =>
  unpacked(totalsOf(eventsIn(readEvidence(store, evidenceNames(store)).files)));
const totalsOn = ({ store }: TestVault, quicklyRead = ONE_EVENT) => unpacked(readTotals(store, { quicklyRead }).totals);
const covered = ({ store }: TestVault) => loadCheckpoint(store)?.names ?? [];
const pathOf = (name: string) => `log/evidence/${name}.jsonl`;

/** As plain data and in order, with all that a checkpoint unpacks only when asked. */
function unpacked({ cards, nodes, ...rest }: RawTotals) {
  return {
    ...rest,
    versions: Array.from(cards.byFile, ([holder, { version }]) => [holder, version]),
    cards: Array.from(cards, ([id, record]) => ({ id, ...record, entries: record.entries() })),
    nodes: Array.from(nodes, ([id, node]) => ({ id, ...node, results: allResults(node), olderResults: undefined })),
  };
}

function event(id: string, days: number, rest: object = {}) {
  const day = addDays(TODAY, days);
  const about = { quiz: id, item: 1, question: `a#${id}`, node: 'a', fingerprint: id, style: 'unit', attempt: 1 };
  return {
    v: 1,
    type: 'verdict',
    id,
    at: `${day}T08:00:00.000Z`,
    day,
    ...about,
    verdict: 'correct',
    by: 'rule',
    ...rest,
  };
}

/** Returns once the disk's clock has moved on, so that a checkpoint may cover the file. */
function write(v: TestVault, name: string, ...events: object[]) {
  v.write(pathOf(name), events.map((one) => `${JSON.stringify(one)}\n`).join(''));
  const { ctimeMs } = fs.statSync(v.path(pathOf(name)));
  while ((storeTime(v.store) ?? Infinity) <= ctimeMs);
}

/** Two old quizzes under a checkpoint, and one of today. */
function saved() {
  const v = vaultOf({ a: 1 });
  write(v, '1', event('e1', -20));
  write(v, '2', event('e2', -10));
  write(v, '3', event('e3', 0));
  totalsOn(v);
  return v;
}

function filesReadBy(work: () => void) {
  const spy = vi.spyOn(fs, 'readFileSync');
  work();
  const read = spy.mock.calls.flatMap(([file]) => /(\w+)\.jsonl$/.exec(String(file))?.[1] ?? []);
  spy.mockRestore();
  return read;
}

it('a checkpoint and the files beyond it give the totals of the plain fold, however the evidence grows', () => {
  const node = fc.constantFrom('a', 'b', 'c');
  const question = fc
    .tuple(node, fc.nat(1), fc.constantFrom('f', 'g'))
    .map(([one, card, fingerprint]) => ({ node: one, question: `${one}#${card}`, fingerprint }));
  const id = question.map((about) => about.question);
  const wording = question.map((about) => `${about.question}@${about.fingerprint}`);
  const sometimes = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 });
  const schedule = fc.record({
    ratings: fc.constantFrom([], [['2026-01-01', 3]]),
    due: fc.constantFrom(null, '2026-04-01'),
    suspended: sometimes(fc.constant(true)),
  });
  const earlier = fc.tuple(fc.nat(7), fc.nat(2)).map((place) => place.join('-'));
  const verdict = fc.constantFrom('correct', 'incorrect', 'unmarked');
  const kind = (fields: Record<string, fc.Arbitrary<unknown>>, type = 'verdict') =>
    fc.tuple(question, fc.record(fields)).map(([about, rest]) => ({ type, ...about, ...rest }));
  const anyEvent = fc.oneof(
    { weight: 8, arbitrary: kind({ verdict, confidence: fc.constantFrom(1, 4) }) },
    kind({ verdict, replaces: earlier }),
    kind({ verdict, practice: fc.constant(true) }),
    kind({ verdict, parallel: id }),
    kind({ verdict, style: fc.constant('review'), rating: fc.constantFrom('hard', 'easy') }),
    kind({ cancels: earlier.map((own) => [own]) }, 'taken_back'),
    kind({ suspended: fc.boolean() }, 'suspended'),
    kind(
      {
        text: fc.record({ front: node, back: node }),
        beside: sometimes(fc.array(wording, { maxLength: 2 })),
        deleted: sometimes(fc.constant(true)),
      },
      'wording',
    ),
    kind({ from: wording, to: wording, same: sometimes(fc.boolean()) }, 'linked'),
    kind({ from: id, to: id }, 'renamed'),
    kind({ what: fc.constant('test'), on: fc.constant(TODAY), result: fc.constantFrom('1/3', '3/3') }, 'applied'),
    kind({ cancels: earlier.map((own) => [own]) }, 'voided'),
    kind({}, 'revealed'),
    kind({ title: node, bonus: fc.constant(500) }, 'finished'),
    kind({ name: node, value: node }, 'preference'),
    kind({ from: node, to: node }, 'renamed'),
    kind(
      { reviews: fc.boolean().map((correct) => [['2026-01-01', null, correct]]), schedule: sometimes(schedule) },
      'imported',
    ),
    kind({ source: node, xp: fc.nat(900) }, 'balance'),
    kind({ undoes: fc.nat(7) }, 'undone'),
  );
  const file = fc.record({
    events: fc.array(fc.tuple(anyEvent, fc.constantFrom(0, 0, 0, 0, 0, 1, -6)), { maxLength: 3 }),
    daysLater: fc.nat(2),
    hour: fc.nat(3),
  });
  let resumed = 0;
  const property = fc.property(
    fc.array(file, { minLength: 8, maxLength: 8 }),
    fc.constantFrom(1, ONE_EVENT),
    (files, bytes) => {
      const v = vaultOf({});
      let days = 0;
      for (const [place, { events, daysLater, hour }] of files.entries()) {
        days += daysLater;
        const lines = events.map(([rest, offset], line) => {
          const isApplied = !['verdict', 'voided', 'taken_back', 'revealed', 'finished', 'preference'].includes(
            rest.type,
          );
          const apply = isApplied ? String('undoes' in rest ? rest.undoes : place) : undefined;
          const at = `${addDays(TODAY, days + offset)}T0${hour}:00:00.000Z`;
          return event(`${place}-${line}`, days + offset, { ...rest, quiz: `q${place}`, apply, at });
        });
        write(v, String(place), ...lines);
        const plain = plainFold(v);
        if (filesReadBy(() => expect(totalsOn(v, bytes)).toEqual(plain)).length <= place) resumed += 1;
        if (place % 3 === 2) fs.rmSync(v.path(DETAILS_PATH), { force: true });
        expect(totalsOn(v, bytes)).toEqual(plain);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(resumed).toBeGreaterThan(100);
}, 60_000);

describe('the checkpoint', () => {
  it('spares the reading of older files', () => {
    const v = saved();
    expect(filesReadBy(() => expect(totalsOn(v).achievements.total).toBe(3))).toEqual(['3']);
  });

  it.each<[string, (v: TestVault) => void]>([
    ['an edit of the same size', (v) => write(v, '1', event('e1', -20, { verdict: 'partial' }))],
    ['a file that is gone', (v) => fs.rmSync(v.path(pathOf('1')))],
    ['an earlier day from another device', (v) => write(v, '4', event('e4', -15, { verdict: 'skipped' }))],
    ['a rename', (v) => write(v, '4', event('e4', 0, { type: 'renamed', apply: 'x', from: 'a', to: 'b' }))],
    ['a corrected grade', (v) => write(v, '4', event('e4', 0, { replaces: 'e1' }))],
    ['its own loss', (v) => fs.rmSync(v.path(CHECKPOINT_PATH))],
    ['damage', (v) => v.write(CHECKPOINT_PATH, fs.readFileSync(v.path(CHECKPOINT_PATH)).fill(7, 90, 99))],
    ['being cut short', (v) => fs.truncateSync(v.path(CHECKPOINT_PATH), 20)],
  ])('is made afresh after %s', (_, change) => {
    const v = saved();
    change(v);
    expect(totalsOn(v, 1)).toEqual(plainFold(v));
    expect(filesReadBy(() => totalsOn(v))).not.toContain('2');
  });

  it('reads the older files again only for what its lost details held', () => {
    const v = saved();
    fs.rmSync(v.path(DETAILS_PATH));
    expect(filesReadBy(() => readTotals(v.store, { quicklyRead: ONE_EVENT }))).toEqual(['3']);
    expect(totalsOn(v)).toEqual(plainFold(v));
  });

  it('is not trusted by other code, which may fold the same events otherwise', () => {
    onTestFinished(() => void vi.unstubAllGlobals());
    const v = saved();
    vi.stubGlobal('SOURCE_HASH', 'of other code');
    expect(covered(v)).toEqual([]);
  });

  it('never covers a file that could change again within the same tick of the clock', () => {
    const v = saved();
    fs.rmSync(v.path(CHECKPOINT_PATH));
    const { statSync } = fs;
    const stopped = vi.spyOn(fs, 'statSync').mockImplementation((...args) => {
      const stats = statSync(...args);
      return stats && Object.assign(stats, { mtimeMs: 1, ctimeMs: 1 });
    });
    onTestFinished(() => stopped.mockRestore());
    totalsOn(v);
    v.write(pathOf('1'), v.read(pathOf('1')).replace('correct', 'partial'));
    expect(totalsOn(v).achievements.correct).toBe(2);
  });

  it.each([
    ['takes on a large file at once, as an import writes one', { type: 'imported', apply: 'a', reviews: [] }, ['5']],
    ['leaves out a quiz that may go on, however large', {}, ['4', '5']],
  ])('%s', (_, kind, read) => {
    const v = saved();
    write(v, '4', event('e4', 1, kind), event('e5', 1, kind));
    totalsOn(v);
    write(v, '5', event('e6', 1, { at: `${addDays(TODAY, 1)}T09:00:00.000Z` }));
    expect(filesReadBy(() => totalsOn(v)).filter((name) => name > '3')).toEqual(read);
  });

  it('warns of a file that is not counted every time', () => {
    const v = saved();
    write(v, '0', event('e0', -30, { v: 2 }));
    totalsOn(v);
    expect(readTotals(v.store, { quicklyRead: ONE_EVENT }).uncounted).toEqual([
      { path: pathOf('0'), why: expect.stringContaining('format is 2') },
    ]);
    expect(covered(v)).toEqual(['1.jsonl', '2.jsonl']);
  });

  it('is done without where nothing can be written', () => {
    const v = saved();
    fs.rmSync(v.path('.lstack/state'), { recursive: true });
    v.write('.lstack/state', 'a file in the way');
    expect(totalsOn(v)).toEqual(plainFold(v));
  });

  it('is not written for a short history', async () => {
    const v = vaultOf({ a: 1 });
    write(v, '1', event('e1', -20));
    expect((await v.json(['progress'])).total).toBe(1);
    expect(v.has(CHECKPOINT_PATH)).toBe(false);
  });
});
