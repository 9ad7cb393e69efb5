import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { openSource } from '../../src/disk/import-source.ts';
import { DiskStore } from '../../src/disk/store.ts';
import { obsidian } from '../../src/import/formats/obsidian/obsidian.ts';
import { DEFAULT_CARD_SYNTAX, PLUGIN_SETTINGS } from '../../src/markdown/cards/syntax.ts';

it.each(['', 'All', 'All/Year', 'All/Year/Cells.md'])('finds settings and attachments from "%s"', async (named) => {
  const top = mkdtempSync(join(tmpdir(), 'lstack-notes-'));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const files = {
    [`from/All/${PLUGIN_SETTINGS}`]: '{"settings":{"singleLineCardSeparator":";;"}}',
    'from/All/Year/Cells.md': 'What? ;; ![[cell.png]]',
    'from/All/files/cell.png': 'png',
    'into/lstack.md': '',
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), text);
  }
  const { source } = openSource(new DiskStore(join(top, 'into')), join(top, 'from', named));
  const { topics, media } = await obsidian.read(source, { syntax: DEFAULT_CARD_SYNTAX, progress: () => {} });
  expect(topics.flatMap(({ cards }) => cards)).toMatchObject([{ front: 'What?' }]);
  expect(media.map(({ bytes }) => Buffer.from(bytes()).toString())).toEqual(['png']);
});
