import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { inlineWasm } from '../../scripts/bundle/inline-wasm.mjs';
import { leanGrayMatter } from '../../scripts/bundle/lean-gray-matter.mjs';
import { tab } from './browser.ts';

const ENTRY = `export * from './src/markdown/encoding.ts';
  export * from './src/markdown/frontmatter/edit.ts';
  export * from './src/markdown/frontmatter/read.ts';
  export * from './src/import/html/html.ts';`;

test('frontmatter, encodings and HTML are read in a browser, with nothing of Node', async () => {
  const { outputFiles } = await build({
    stdin: { contents: ENTRY, resolveDir: '.' },
    bundle: true,
    globalName: 'readers',
    plugins: [inlineWasm, leanGrayMatter],
    write: false,
  });
  expect(outputFiles[0].text).not.toContain('eval(');
  const { page } = await tab('about:blank');
  await page.addScriptTag({ content: outputFiles[0].text });
  const results = await page.evaluate(() => {
    const { decode, decodeForeign, encodeLike, htmlToMarkdown, readFrontmatter, setProperties } = globalThis.readers;
    const note = setProperties('---\nextra: {x: 1}\n...\nText', { status: 'new' });
    return [
      readFrontmatter(note).properties,
      decode(encodeLike(Uint8Array.of(0xfe, 0xff), 'Größe')),
      decodeForeign(Uint8Array.from('Gr\xf6\xdfe', (letter) => letter.charCodeAt(0))).text,
      htmlToMarkdown('<b>caf&eacute;</b>').markdown,
    ];
  });
  expect(results).toEqual([{ extra: { x: 1 }, status: 'new' }, 'Größe', 'Größe', '**café**']);
});
