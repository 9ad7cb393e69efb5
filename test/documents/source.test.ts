import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { citationReader } from '../../src/core/model/citation.ts';
import { node, tempDir, vault } from '../vault.ts';
import { site } from '../web/site.ts';
import { PICTURE, pdf, relationships, zip } from './files.ts';

const WEEK = pdf(['Roots take up water.', 'Stomata let water out.', PICTURE]);
const shape = (text: string, role = '') =>
  `<p:sp><p:ph type="${role}"/><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sp>`;
const SLIDES = zip({
  'ppt/presentation.xml': '<p:sldId r:id="b"/><p:sldId r:id="a"/>',
  'ppt/_rels/presentation.xml.rels': relationships({ a: 'slides/slide1.xml', b: '/ppt/slides/slide2.xml' }),
  'ppt/slides/slide1.xml': `${shape('Leaves &amp; &lt;light&gt;', 'title')}<p:pic/>`,
  'ppt/slides/slide2.xml': shape('Opening', 'title') + shape('7', 'sldNum'),
  'ppt/slides/_rels/slide2.xml.rels': relationships({ notesSlide: '../notesSlides/n.xml' }),
  'ppt/notesSlides/n.xml': shape('Mention turgor.'),
});

describe('source', () => {
  it('gives the pages of a PDF, marks those with a picture, and leaves sources/ alone', async () => {
    const v = vault({ 'sources/Week 1.pdf': WEEK });
    expect((await v.json(['source', 'week 1.pdf', '--pages', '2-9'])).pages).toEqual([
      { page: 2, text: 'Stomata let water out.', figure: false },
      { page: 3, text: '', figure: true },
    ]);
    expect(fs.readdirSync(v.path('sources'))).toEqual(['Week 1.pdf']);
    expect((await v.json(['progress'])).source_figures).toEqual([
      { path: 'sources/Week 1.pdf', pages: 3, pages_with_figures: 1 },
    ]);
    expect((await v.refuses(['source', 'Week 1.pdf', '--pages', '4'])).message).toContain('has 3 pages');
    expect((await v.refuses(['source', 'Week 1.pdf', '--pages', '3-2'])).code).toBe('usage');
  });

  it('reads a file again once it has changed', async () => {
    const v = vault({ 'sources/a.pdf': WEEK });
    await v.ok(['source', 'a.pdf']);
    v.write('sources/a.pdf', pdf(['Bark']));
    expect((await v.json(['source', 'a.pdf'])).pages).toMatchObject([{ text: 'Bark' }]);
  });

  it('gives slides in the order of the show, with their notes', async () => {
    expect((await vault({ 'sources/s.pptx': SLIDES }).json(['source', 's.pptx'])).pages).toEqual([
      { page: 1, text: 'Opening\n\nNotes: Mention turgor.', figure: false },
      { page: 2, text: 'Leaves & <light>', figure: true },
    ]);
  });

  it("keeps a Word file's pages, list numbers and formulas, and not what was deleted", async () => {
    const item = (depth: number, inside: string) =>
      `<w:p><w:pPr><w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="1"/></w:numPr></w:pPr>${inside}</w:p>`;
    const level = (format: string, text: string) =>
      `<w:lvl><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
    const sheet = zip({
      'word/_rels/document.xml.rels': relationships({ numbering: 'numbering.xml' }),
      'word/numbering.xml': `<w:abstractNum w:abstractNumId="0">${level('decimal', '%1.')}${level('lowerLetter', '(%2)')}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
      'word/document.xml':
        item(0, '<w:t>Simplify</w:t><w:del><w:t> not</w:t></w:del>') +
        item(1, '<m:f><m:num><m:t>a</m:t></m:num><m:den><m:t>b</m:t></m:den></m:f>') +
        item(0, '<w:lastRenderedPageBreak/><w:t>Solve</w:t>'),
    });
    const { pages } = await vault({ 'sources/s.docx': sheet }).json(['source', 's.docx']);
    expect(pages.map(({ text }) => text)).toEqual(['1. Simplify\n(a) (a)/(b)', '2. Solve']);
  });

  it('gives a long text in parts that lose nothing, the first with its outline', async () => {
    const book = Array.from({ length: 30 }, (_, n) => `# Chapter ${n}\n\n${'leaf '.repeat(400).trim()}`).join('\n\n');
    const v = vault({ 'sources/book.md': book });
    let part = await v.json(['source', 'book.md']);
    expect(part.outline[29]).toEqual({ page: 30, title: 'Chapter 29' });
    const texts = part.pages.map(({ text }) => text);
    while (part.next_pages !== null) {
      part = await v.json(['source', 'book.md', '--pages', part.next_pages]);
      texts.push(...part.pages.map(({ text }) => text));
    }
    expect(texts.join('\n\n')).toBe(book);
  });

  it('searches every file, and names those that it cannot read', async () => {
    const v = vault({
      'sources/a.pdf': WEEK,
      'sources/b.html': '<script>turgor</script><h1>Cells</h1><p>Osmosis moves <b>water</b>.</p>',
      'sources/s.pptx': SLIDES,
      'sources/scan.pdf': pdf([PICTURE]),
      'sources/locked.docx': Buffer.from('d0cf11e0a1b11ae1', 'hex'),
      'sources/torn.pptx': 'PK',
    });
    const { hits, unreadable } = await v.json(['source', '--search', 'turgor']);
    expect(hits).toEqual([{ path: 'sources/s.pptx', page: 1, snippet: 'Opening Notes: Mention turgor.' }]);
    expect(unreadable.map(({ message }) => /locked with|a scan|damaged/.exec(message)?.[0])).toEqual([
      'locked with',
      'a scan',
      'damaged',
    ]);
    expect((await v.json(['source', '--search', 'stomata and water'])).hits[0]).toMatchObject({
      path: 'sources/a.pdf',
      page: 2,
    });
  });

  it('reads nothing outside sources/, also through a link', async () => {
    const v = vault({ 'kb/a.md': node('a'), 'sources/a.txt': 'x' });
    const outside = `${tempDir()}/diary.txt`;
    fs.writeFileSync(outside, 'private');
    fs.symlinkSync(outside, v.path('sources/link.txt'));
    for (const path of ['kb/a.md', 'sources/../kb/a.md', 'link.txt', outside])
      expect((await v.refuses(['source', path])).code).toBe('not_found');
  });
});

describe('a citation', () => {
  const read = citationReader(['sources/week 1.pdf', 'sources/slides 3.pptx', 'sources/solutions week 1.pdf']);
  it.each([
    ['sources/week 1.pdf p. 3-5', 'week 1.pdf', [3, 5]],
    ['[[week 1.pdf#page=12]]', 'week 1.pdf', [12]],
    ['week 1, 第4页', 'week 1.pdf', [4]],
    ['solutions week 1.pdf, pp. 2, 7', 'solutions week 1.pdf', [2, 7]],
    ['slides 3', 'slides 3.pptx', []],
    ['slides 3.pptx', 'slides 3.pptx', []],
    ['slides 3 slide 9', 'slides 3.pptx', [9]],
  ])('%s', (citation, file, pages) => expect(read(citation)).toEqual({ paths: [`sources/${file}`], pages }));

  it('opens its page from the page of its node', async () => {
    const v = vault({
      'sources/w 1.pdf': WEEK,
      'sources/s.pptx': SLIDES,
      'kb/a.md': node('a', { sources: ['w 1.pdf p. 2', 's.pptx slide 2'] }),
    });
    const { get } = site(v);
    const page = await (await get('/node/a')).text();
    expect(page).toContain('href="/file/sources/w%201.pdf#page=2"');
    expect(page).toContain('href="/source/sources/s.pptx?page=2"');
    expect(await (await get('/source/sources/s.pptx?page=2')).text()).toContain('Leaves &amp; &lt;light&gt;');
  });

  it("in a bank is checked against the file's pages", async () => {
    const item =
      '- {id: q, type: fill_blank, question: Q, answer: A, answer_source_file: s.pptx, answer_source_pages: [3]}\n';
    const { findings } = await vault({ 'sources/s.pptx': SLIDES, 'problems/bank/b.yaml': item }).json(['lint']);
    expect(findings).toMatchObject([{ rule: 'cited-page', message: expect.stringContaining('has 2 pages') }]);
  });
});

describe('a sheet of problems', () => {
  const items = Array.from({ length: 40 }, (_, n) => ({
    id: `p${n}`,
    type: 'subjective',
    question: `Problem ${n}`,
    answer: `solution-${n}`,
    chapter: 3,
  }));
  it('is previewed in a few lines, and no reply holds a solution', async () => {
    const v = vault({ 'kb/a.md': node('a') });
    const reply = await v.json(['add', 'a', '--bank', 'sheet', JSON.stringify(items), '--yes']);
    expect(JSON.stringify(reply)).not.toContain('solution-');
    expect(reply.preview).toContain('- Chapters: 3 (40)');
    expect(reply.preview.split('\n').length).toBeLessThan(15);
    expect(v.read('problems/bank/sheet.yaml')).toContain('solution-39');
  });

  it('with one id twice is refused for that', async () => {
    const { message } = await vault().refuses([
      'add',
      '--bank',
      'sheet',
      JSON.stringify([items[0], { ...items[1], id: 'p0' }]),
    ]);
    expect(message).toContain('Items 1 and 2 have the same id, "p0"');
  });
});

it('a tree brings its cards and weights in one preview, which shows no answer', async () => {
  const v = vault();
  const tree = [
    { id: 'a', weight: 2, cards: ['Root?::below', 'Leaf?::above'] },
    { id: 'b', cards: [{ front: 'Stem?', back: 'between' }] },
  ];
  const { preview } = await v.json(['new', '--tree', '-', '--yes'], { input: JSON.stringify(tree) });
  expect(preview).toContain('(weight 2; 2 cards)');
  expect(preview).not.toContain('below');
  expect((await v.json(['list'])).nodes.map(({ cards }) => cards)).toEqual([2, 1]);
});
