import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createFile, replaceFile } from '../../src/changes/file-change.ts';
import { changeNode } from '../../src/changes/node/node-change.ts';
import { changedLines, previewOf } from '../../src/changes/preview.ts';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { scoreTest, study } from '../../src/core/schedule/scoring.ts';
import { decode } from '../../src/markdown/encoding.ts';
import { readNode } from '../../src/markdown/read-node.ts';
import { deleteFile } from '../vault/drafts.ts';
import { node, TODAY } from '../vault.ts';

const SCHEDULING = {
  scheduler: 'ladder',
  ladder_days: [1, 3, 7],
  pass_threshold: 0.67,
  delayed_min_days: 1,
  mastered_after_passes: 3,
};

function file(content = node('a')) {
  const bytes = Buffer.from(content);
  return { bytes, node: readNode('kb/a.md', decode(bytes), DEFAULT_LAYOUT) };
}

function tested(a, result) {
  const outcome = scoreTest(a.node.fields, { result, day: TODAY, confidence: 3, tooSoon: null }, SCHEDULING);
  return changeNode(a, { outcome });
}

const shown = (...parts) => previewOf({ parts }).split('\n');

test('a test shows the fields that change, in their fixed order, with the reason for the date', () => {
  expect(shown(tested(file(), '4/4'))).toEqual([
    '### Proposed write: kb/a.md',
    '**Frontmatter**',
    '- status: learning → reviewing',
    '- confidence: 2 → 3',
    '- last_tested: 2026-03-09 → 2026-03-10',
    '- last_result: 1/4 → 4/4',
    '- passes_in_a_row: 0 → 1',
    '- next_review: 2026-03-10 → 2026-03-13   (delayed pass; ladder_days[1] = +3 days)',
    '- sessions: [2026-03-05, 2026-03-09] → [2026-03-05, 2026-03-09, 2026-03-10]',
  ]);
});

test('notes follow the fields after a blank line', () => {
  expect(shown(tested(file(), '2/3')).slice(-2)).toEqual(['', expect.stringContaining('below the pass threshold')]);
});

test('a body edit and a property are shown and written together', () => {
  const a = file();
  const text = `${a.node.text.replace('What a is.', 'More.')}\nQ::A\n`;
  const part = changeNode(a, { text, properties: { order: 2, kind: 'concept', sources: undefined } });
  expect(shown(part).slice(1)).toEqual([
    '**Frontmatter**',
    '- sources: [] → (removed)',
    '- order: null → 2',
    '**Body**',
    '- What a is.',
    '+ More.',
    '+',
    '+ Q::A',
  ]);
  expect(Buffer.from(part.writes[0].after).toString()).toBe(text.replace('sources: []', 'order: 2'));
});

test('a change that leaves the file as it is gives no part', () => {
  const a = file(node('a', { last_studied: TODAY, sessions: [TODAY] }));
  expect(changeNode(a, { outcome: study(a.node.fields, TODAY), properties: { status: 'learning' } })).toBeNull();
});

test('a change that would make the node unreadable is refused', () => {
  expect(() => changeNode(file(), { properties: { confidence: 9 } })).toThrow(/kb\/a\.md unreadable/);
});

test('a node keeps its encoding and line ends', () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  const part = changeNode(file(utf16(node('a'))), { properties: { hint_count: 1 } });
  expect(Buffer.from(part.writes[0].after)).toEqual(utf16(node('a', { hint_count: 1 })));
});

test('several writes are numbered, and a new file is shown whole in a fence it cannot close', () => {
  const parts = [
    createFile('kb/n.md', '```\ncode\n```\n'),
    replaceFile('MISSION.md', Buffer.from('same\nold\n'), 'same\nnew\n'),
    deleteFile('kb/o.md', Buffer.from('')),
  ];
  expect(previewOf({ parts }).split('\n\n')).toEqual([
    '### Proposed write 1 of 3: kb/n.md\n**New file**\n````\n```\ncode\n```\n````',
    '### Proposed write 2 of 3: MISSION.md\n**Body**\n- old\n+ new',
    '### Proposed write 3 of 3: kb/o.md\n**Deleted**',
  ]);
  expect(previewOf({ parts, summary: '3 files' })).toBe('3 files');
});

test('the changed lines account for every line that goes or comes', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c', '', '- d'));
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      const diff = changedLines(...[before, after].map((all) => all.map((line) => `${line}\n`).join('')));
      const marked = (sign) => diff.filter((line) => line[0] === sign).map((line) => line.slice(2));
      expect([...before, ...marked('+')].sort()).toEqual([...after, ...marked('-')].sort());
    }),
  );
});
