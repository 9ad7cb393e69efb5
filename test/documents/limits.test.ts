import { describe, expect, it } from 'vitest';
import { vault } from '../vault.ts';
import { zip } from './files.ts';

describe('large files', () => {
  const runs = (count: number) => `<w:p>${'<w:b/>'.repeat(count)}<w:t>語</w:t></w:p>`;

  it('reads a Word file that has more elements than are held at once', async () => {
    const v = vault({ 'sources/a.docx': zip({ 'word/document.xml': `<w:body>${runs(1000).repeat(310)}</w:body>` }) });
    expect((await v.json(['source', 'a.docx'])).pages[0].text).toBe(Array(310).fill('語').join('\n'));
  });

  it('refuses a Word file with that many in one paragraph', async () => {
    const v = vault({ 'sources/a.docx': zip({ 'word/document.xml': runs(310_000) }) });
    expect((await v.refuses(['source', 'a.docx'])).message).toContain('too much text. Split it');
  });

  it.each([
    ['8 MB of text', () => `a,${'b'.repeat(8 * 2 ** 20)}`],
    ['400,000 lines', () => 'a,b\n'.repeat(400_001)],
    ['1,500,000 cells', () => `${'a,'.repeat(1000)}\n`.repeat(1501)],
    ['40,000 rows', () => 'a,b\n'.repeat(40_002)],
  ])('refuses a table of over %s', async (limit, text) => {
    const v = vault({ 'a.csv': text() });
    expect((await v.refuses(['import', v.path('a.csv')])).message).toContain(`holds over ${limit}. Split it`);
  });
});
