import { expect, test } from 'vitest';
import { EvidenceFile } from '../../src/vault/evidence/decode.ts';
import { appendEvents, newFileId, stamp } from '../../src/vault/evidence/file.ts';
import { readQuiz } from '../../src/vault/evidence/quiz-file.ts';
import { readText } from '../../src/vault/read/files.ts';
import type { Store } from '../../src/vault/store.ts';
import { desk, expectRefusal } from './drafts.ts';
import { diskError, withFaults } from './faults.ts';

const FILE = 'log/evidence/f.jsonl';

function linesOf(store: Store, id: string) {
  const file = new EvidenceFile(id, readText(store, `log/evidence/${id}.jsonl`) ?? '');
  const lines: object[] = [];
  file.forEachLine((_, start) => lines.push(...file.eventsAt(start)));
  return lines;
}

test('an event begins with its version, type, id, time and day, and reads back the same', () => {
  const d = desk();
  const events = ['one\ntwo', '二'].map((text) => stamp(d.moment(), { text, type: 'note' }));
  for (const event of events) appendEvents(d.store, FILE, [event]);
  expect(Object.keys(events[0])).toEqual(['v', 'type', 'id', 'at', 'day', 'text']);
  expect(events[0].id).not.toBe(events[1].id);
  expect(linesOf(d.store, 'f')).toEqual(events);
  expect(linesOf(d.store, 'missing')).toEqual([]);
});

test('file ids sort by time and differ within one instant', () => {
  const ids = ['2026-09-30T23:59:59.999Z', '2026-10-01', '2026-10-01'].map((time) => newFileId(new Date(time)));
  expect(ids.toSorted()[0]).toBe(ids[0]);
  expect(new Set(ids).size).toBe(3);
});

test('a torn line is dropped, and the next event starts a new line', () => {
  const torn = '\uFEFF{"v":1,"type":"note","id":"x"}\r\n{"v":1,"i';
  const d = desk({ [FILE]: torn });
  const event = stamp(d.moment(), { type: 'note' });
  appendEvents(d.store, FILE, [event]);
  expect(d.read(FILE).startsWith(`${torn}\n`)).toBe(true);
  expect(linesOf(d.store, 'f')).toEqual([{ v: 1, type: 'note', id: 'x' }, event]);
});

test('evidence of a newer format is refused with its line', () => {
  const d = desk({ [FILE]: '{"v":1}\n{"v":2}\n' });
  expectRefusal(() => readQuiz(d.store, 'f'), 'refused', /f\.jsonl:2 .*newer lstack/);
});

test('an append that fills the disk halfway leaves the file as it was', () => {
  const d = desk({ [FILE]: '{"v":1}\n' });
  const events = [1, 2, 3].map(() => stamp(d.moment(), { type: 'note' }));
  const { error } = withFaults(
    (call, _, [file]) => (call === 'writeFileSync' && typeof file === 'number' ? diskError('ENOSPC') : null),
    () => appendEvents(d.store, FILE, events),
  );
  expect(error).toMatchObject({ code: 'write_failed', message: expect.stringContaining(FILE) });
  expect(d.read(FILE)).toBe('{"v":1}\n');
});
