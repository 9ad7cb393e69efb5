import { expect, test } from 'vitest';
import { IMPORT_MARK } from '../../src/core/model/node.ts';
import { deck, NEW, node, vault } from '../vault.ts';
import { site } from './site.ts';

const BANK = [{ id: 'q1', node: 'heaps', type: 'subjective', question: 'Why a heap?', answer: 'key-bank' }];

function course() {
  const v = vault({
    'kb/trees.md': node('trees'),
    'kb/trees/heaps.md': `${node('heaps', { prereqs: ['trees', 'lost'] })}\n## Terms\n- sift :: move a key down\n`,
    'kb/sort.md': node('sort', { ...NEW, prereqs: ['heaps'] }),
    'kb/broken.md': '---\nstatus: [\n---\n',
    'problems/bank/b.json': JSON.stringify(BANK),
  });
  return { v, web: site(v) };
}

const questionsIn = (page: string) => [...page.matchAll(/data-question="([^"]+)"/g)].map(([, id]) => id);

test('a node shows its notes, schedule and relatives, and no answer', async () => {
  const page = await course().web.text('/node/heaps');
  for (const words of ['What heaps is.', 'Due today', 'Last tested yesterday: 1 of 4 right.', 'no such note']) {
    expect(page).toContain(words);
  }
  expect(page).toMatch(/Leads to[\s\S]*\/node\/sort/);
  expect(page).toContain('/quiz?node=heaps');
  expect(page).not.toContain('key-');
});

test('the answer of a card or bank item comes when it is asked for', async () => {
  const { web } = course();
  const answers = [];
  for (const question of questionsIn(await web.text('/node/heaps'))) {
    answers.push(await (await web.post('/api/reveal', { node: 'heaps', question })).json());
  }
  expect(answers).toMatchObject([{ text: 'move a key down' }, { text: 'key-heaps-1' }, { text: 'key-bank' }]);
});

test('while a quiz is open on a node, its answers and definitions are withheld, and no others', async () => {
  const { v, web } = course();
  const [question] = questionsIn(await web.text('/node/heaps'));
  const [other] = questionsIn(await web.text('/node/sort'));
  expect(questionsIn(await web.text('/glossary'))).toEqual([question]);
  await v.ok(['proctor', 'start', 'heaps']);
  expect((await web.post('/api/reveal', { node: 'heaps', question })).status).toBe(409);
  expect((await web.post('/api/reveal', { node: 'sort', question: other })).status).toBe(200);
  expect(await web.text('/node/heaps')).toContain('A quiz on this topic is open');
  expect(questionsIn(await web.text('/glossary'))).toEqual([]);
  for (const address of ['/node/heaps', '/glossary', '/search?q=down']) {
    expect(await web.text(address)).not.toContain('move a key');
  }
});

test('an unreadable node names its line, and an unknown one its nearest', async () => {
  const { web } = course();
  expect(await web.text('/node/broken')).toMatch(/cannot be read[\s\S]*Line \d+ of <code>kb\/broken.md/);
  expect((await web.get('/node/heap')).status).toBe(404);
  expect(await web.text('/node/heap')).toContain('Did you mean');
});

test('a search marks its words, and takes any text as text', async () => {
  const { web } = course();
  expect(await web.text('/search?q=HEAPS')).toContain('About <mark>heaps</mark>');
  expect(await web.text(`/search?q=${encodeURIComponent('<b>(')}`)).toContain('No note has “&lt;b&gt;(”');
});

test('a long glossary comes in pages', async () => {
  const terms = Array.from({ length: 301 }, (_, i) => `- term${i} :: meaning${i}`).join('\n');
  const page = await site(vault({ 'kb/a.md': `${node('a', {}, deck('a', 5))}\n## Terms\n${terms}\n` })).text(
    '/glossary?page=2',
  );
  expect(page.match(/meaning\d+/g)).toEqual(['meaning300']);
});

test("a new node's page offers to record study, and says when the test counts", async () => {
  const { web } = course();
  expect(await web.text('/node/sort')).toMatch(/I know it: test me now[\s\S]*from tomorrow[\s\S]*I have studied it/);
});

test('empty sections are hidden, and a card has the anchor of its block id', async () => {
  const text = '# A\n\n## Summary\nSo.\n\n## Analogies\n\n## Aha\n### Why\nBecause.\n\n## Cards\nQ::A ^fact1\n';
  const page = await site(vault({ 'kb/a.md': text })).text('/node/a');
  expect(page).not.toContain('Analogies');
  expect(page).toMatch(/>Aha<[\s\S]*id="block-fact1"/);
});

test('siblings can be told apart, and none shows the answer to another', async () => {
  const v = vault({ 'kb/a.md': node('a', {}, 'cat:::gato\n\n==Mars== and ==Venus==\n\nPlain::one') });
  const text = await site(v).text('/node/a');
  for (const words of ['Plain', '>cat<', 'Reversed', '[?] and [...]', '[...] and [?]']) expect(text).toContain(words);
  expect(text).not.toMatch(/gato|Mars|Venus/);
});

test('an imported deck is called one, offers practice, and warns of no test', async () => {
  const imported = node('words', { ...NEW, [IMPORT_MARK]: 'words.apkg' }, deck('words', 5));
  const web = site(vault({ 'kb/words.md': imported, 'kb/a.md': node('a', {}, deck('a', 5)) }));
  const page = await web.text('/node/words');
  expect(page).toContain('status-deck');
  expect(page).toContain('/quiz?style=practice&node=words');
  expect(page).not.toContain('will not count');
  expect(await web.text('/node/a')).toContain('will not count');
});

test('a line of deck tags is not shown', async () => {
  const page = await site(vault({ 'kb/a.md': '# A\n\n#flashcards/cells\n\nSome words.\n' })).text('/node/a');
  expect(page).toContain('Some words.');
  expect(page).not.toContain('#flashcards');
});

test('the form that edits a card does not reload for the look that it records', async () => {
  const { web } = course();
  const page = await web.text('/node/heaps');
  const form = await web.text(/href="(\/card\?[^"]+)"/.exec(page)?.[1]?.replaceAll('&amp;', '&') ?? '');
  expect(page).toContain('data-edition');
  expect(form).toContain('Edit the card');
  expect(form).not.toContain('data-edition');
});
