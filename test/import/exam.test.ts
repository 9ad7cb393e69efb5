import { describe, expect, it } from 'vitest';
import type { Source } from '../../src/import/format.ts';
import { exam, readWorkspace } from '../../src/import/formats/exam/exam.ts';
import { fileSource, folderSource } from './source.ts';

const BANK = 'references/quiz_bank.json';
const item = (id: string, more = {}) => ({ id, type: 'subjective', question: `Why ${id}?`, answer: 'So.', ...more });
const json = (value: unknown) => JSON.stringify(value, null, 1);
const workspace = (items: unknown[], more: Record<string, string> = {}) =>
  folderSource('plant_biology', { [BANK]: `[\n${items.map((one) => JSON.stringify(one)).join(',\n')}\n]`, ...more });
const outline = (source: Source) =>
  readWorkspace(source).topics.map(({ path, items }) => [path.join('/'), ...items.map(({ item }) => item.id)]);

describe('an exam workspace', () => {
  it('is known by its bank, also alone or renamed, and a folder of notes is not', () => {
    const bank = json([item('a')]);
    const known = [workspace([]), folderSource('references', { 'quiz_bank.json': bank }), fileSource('x.json', bank)];
    expect(known.map(exam.recognises)).toEqual([true, true, true]);
    expect([folderSource('x', { 'wiki/a.md': '' }), fileSource('x.json', '[1]')].some(exam.recognises)).toBe(false);
  });

  it('gives each item the page of its chapter, or else a topic of its own', () => {
    const items = [
      item('a', { chapter: 10 }),
      item('b', { phase: '第２章' }),
      item('c'),
      item('d', { chapter: 'ch2_stems' }),
      item('e', { chapter: 3 }),
    ];
    const pages = { 'references/wiki/ch2_roots.md': '# Roots\nDown.', 'references/wiki/ch2_stems.md': '# Roots\nUp.' };
    expect(outline(workspace(items, pages))).toEqual([
      ['Roots', 'b'],
      ['Roots (ch2_stems)', 'd'],
      ['Chapter 3', 'e'],
      ['Chapter 10', 'a'],
      ['Other questions', 'c'],
    ]);
  });

  it('keeps every field, and makes media of assets and of the pictures in pages', () => {
    const assets = [{ path: 'references/assets/a b.png', role: 'worked_solution', type: 'crop' }];
    const written = item('a', { chapter: 1, source: 'mixed', source_pages: [4], own_field: 1, assets });
    const { topics, media, skipped } = readWorkspace(
      workspace([written], {
        'references/assets/a b.png': 'png',
        'references/wiki/ch1.md': '# Leaf\n\n![A](../assets/a%20b.png) ![[a b.png]] `![](x.png)` [next](ch2.md)',
        'references/wiki/ch2.md': 'Text.',
      }),
    );
    const link = 'media:references%2Fassets%2Fa%20b.png';
    expect(topics[0]?.prose).toBe(`![A](${link}) ![](${link}) \`![](x.png)\` [[ch2|next]]`);
    expect(topics[0]?.items[0]?.item).toEqual(written);
    expect([media.map(({ name }) => name), skipped]).toEqual([['references/assets/a b.png'], []]);
  });

  it('lists what a bank would refuse, and carries what is only incomplete', () => {
    const source = workspace([
      item('a', { answer: undefined }),
      item('a'),
      item('b', { type: 'essay' }),
      item('c', { requires_assets: true, assets: [{ path: '../secret.png', role: 'figure' }] }),
      7,
    ]);
    expect(outline(source)).toEqual([['Other questions', 'a', 'c']]);
    expect(readWorkspace(source).skipped.map(({ where, why }) => `${where}: ${why}`)).toEqual([
      expect.stringMatching(/line 3, item a: duplicate id/),
      expect.stringMatching(/line 4, item b: type is "essay"/),
      expect.stringMatching(/line 6: it is 7/),
    ]);
  });

  it('makes a miss of each open mistake, and lists the closed ones and the settings', () => {
    const statuses = ['待复盘', undefined, 'unresolved', 'Corrected', '已订正', '已复盘', 'resolved'];
    const state = {
      mode: '零基础从头讲',
      scope: 'homework-only',
      language: '中文',
      mistake_archive: [...statuses.map((status, at) => ({ id: at, status })), { id: 'gone', chapter: 4 }],
      confusion_log: [{ chapter: 4, note: 'Why green?' }],
    };
    const items = statuses.map((_, at) => item(`${at}`));
    const { topics, skipped } = readWorkspace(workspace(items, { 'study_state.json': json(state) }));
    expect(topics[1]?.items.filter(({ reviews }) => reviews).map(({ item }) => item.id)).toEqual(['0', '1', '2']);
    expect(topics[0]).toMatchObject({ reviews: [{ correct: false }], prose: '## Open questions\n\n- Why green?' });
    expect(json(skipped)).toMatch(/is closed.*--mode from_scratch.*--source-type homework .*language: zh/s);
  });

  it('reads the mistakes of an older workspace from its progress table', () => {
    const table = '## 错题\n| ID | 章 | 简述 | 状态 |\n|-|-|-|-|\n| [#a] | 1 | 记反 | 待复盘 |\n| b | 1 | x | 已订正 |';
    const { topics } = readWorkspace(workspace([item('a'), item('b')], { 'study_progress.md': table }));
    expect(topics[0]?.items.map(({ reviews }) => reviews)).toEqual([
      [{ at: null, correct: false, note: '记反' }],
      undefined,
    ]);
  });

  it('names the file and line of invalid JSON', () => {
    expect(() => readWorkspace(fileSource('quiz_bank.json', '[\n{"id": 1,\n"type" 2}]'))).toThrow(
      'quiz_bank.json line 3',
    );
    expect(() => readWorkspace(workspace([], { 'study_state.json': '{\n"mode":\n' }))).toThrow(
      'study_state.json line 3',
    );
  });

  it('reads the same with a byte order mark, CRLF or UTF-16', () => {
    const text = json([item('题')]);
    const marked = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    for (const content of [marked, Buffer.from(marked, 'utf16le'), Buffer.from(marked, 'utf16le').swap16()]) {
      expect(readWorkspace(fileSource('x.json', content))).toEqual(readWorkspace(fileSource('x.json', text)));
    }
  });
});
