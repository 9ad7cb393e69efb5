import { expect, test } from 'vitest';
import { site } from '../web/site.ts';
import { adopted, DECK } from './layouts.ts';

const CELLS = '---\naliases: [Zellen]\ntopic: true\n---\nMitochondria make ATP.\n\nPowerhouse?::one\n\nFuel?::one\n';
const NOTES = { 'Bio/Cells.md': CELLS, 'Bio/Diary.md': 'A long walk.\n', 'Chem/Acids.md': DECK };
const topicsOf = async (v) => (await v.json(['list'])).nodes.filter(({ heading }) => !heading).map(({ path }) => path);

async function answerOne(v) {
  await v.ok(['proctor', 'next']);
  await v.ok(['proctor', 'answer', 'one', '--confidence', '3']);
}

test.each([
  [['study', 'Cells']],
  [['record', 'bio/cells.md', '--result', '3/3']],
  [['add', '[[Cells]]', '--cards', 'Wall?::none']],
  [['set', 'Zellen', 'kind=fact']],
])('%j makes that one note a topic after a yes, and undo takes it back', async (command) => {
  const v = adopted(NOTES);
  const { proposal, preview } = await v.json(command);
  expect(preview).toContain('This makes the note a topic');
  expect(v.read('Bio/Cells.md')).toBe(CELLS);
  await v.ok(['apply', proposal]);
  expect(await topicsOf(v)).toEqual(['Bio/Cells.md', 'Chem/Acids.md']);
  await v.ok(['undo', '--yes']);
  expect(v.read('Bio/Cells.md')).toBe(CELLS);
  expect(await topicsOf(v)).toEqual(['Chem/Acids.md']);
});

test('a quiz on an ordinary note outlasts an edit to it, and its result makes the topic', async () => {
  const v = adopted(NOTES);
  await v.ok(['proctor', 'start', 'Cells', '--no-fresh']);
  await answerOne(v);
  v.write('Bio/Cells.md', CELLS.replace('make ATP', 'make most ATP'));
  await answerOne(v);
  const { proposal, score } = await v.json(['proctor', 'finish']);
  expect(score).toEqual({ correct: 2, total: 2 });
  expect(await topicsOf(v)).toEqual(['Chem/Acids.md']);
  await v.ok(['apply', proposal]);
  expect(await v.json(['show', 'Cells'])).toMatchObject({ is_topic: true, coverage: { seen: 2, total: 2 } });
});

test('a declined quiz leaves no topic and nothing to mend', async () => {
  const v = adopted(NOTES);
  const before = (await v.json(['lint'])).findings;
  await v.ok(['proctor', 'start', 'Cells', '--no-fresh']);
  await answerOne(v);
  await answerOne(v);
  await v.ok(['discard', (await v.json(['proctor', 'finish'])).proposal]);
  expect(v.read('Bio/Cells.md')).toBe(CELLS);
  expect((await v.json(['lint'])).findings).toEqual(before);
});

test('a name goes to the topic, a path to that very note, and a shared name is refused', async () => {
  const v = adopted({ ...NOTES, 'Acids.md': 'Sour.', 'Jail/Cells.md': 'Bars.', 'Chem.md': 'Overview.' });
  const pathOf = async (name) => (await v.json(['show', name])).path;
  expect(await pathOf('Acids')).toBe('Chem/Acids.md');
  expect(await pathOf('Acids.md')).toBe('Acids.md');
  expect(await pathOf('Chem.md')).toBe('Chem.md');
  expect(await pathOf('Jail\\Cells')).toBe('Jail/Cells.md');
  expect((await v.refuses(['study', 'Cells'])).message).toContain('could be Bio/Cells.md, Jail/Cells.md');
  expect((await v.refuses(['pause', 'Diary'])).message).toContain('Bio/Diary.md is not a topic yet');
  expect((await v.refuses(['study', 'Diarry'])).message).toContain('Did you mean "Diary"?');
});

test('an ignored or broken note, or one whose id is taken, is refused', async () => {
  const files = { 'Private/a.md': 'Mine.', 'b.md': '---\nx: [\n---\n', 'c.md': 'Mine.', 'lstack/c.md': '# C\n' };
  const v = adopted(files, '[lstack]', 'ignore: [Private]\n');
  expect((await v.refuses(['study', 'Private/a.md'])).message).toContain('is named');
  expect((await v.refuses(['study', 'b'])).message).toMatch(/^b\.md:\d/);
  expect((await v.refuses(['study', 'c.md'])).message).toContain('lstack/c.md has its id');
  expect((await v.json(['list', 'Mine'])).notes.map(({ path }) => path)).toEqual(['c.md']);
});

test('the property counts only when it is true and in the header', async () => {
  const v = adopted({
    'a.md': '---\r\nlstack_topic: true\r\n---\r\nText.',
    'b.md': '---\nlstack_topic: false\n---\nText.',
    'c.md': '---\nx: 1\n---\nlstack_topic: true\n',
  });
  expect(await topicsOf(v)).toEqual(['a.md']);
});

test('a search finds ordinary notes, says so, and shows no answer', async () => {
  const v = adopted(NOTES);
  expect(await v.json(['list', 'powerhouse'])).toMatchObject({
    nodes: [],
    notes: [{ path: 'Bio/Cells.md', is_topic: false, match: { where: 'card', snippet: '' } }],
  });
  expect(await v.ok(['list', 'mitochondria'])).toMatch(/Bio\/Cells\.md +not a topic yet/);
});

test('among many matches the note of that name comes first', async () => {
  const many = Object.fromEntries(Array.from({ length: 320 }, (_, at) => [`a/${at}.md`, 'On cells.']));
  const { notes, more_notes } = await adopted({ ...many, 'z/Cells.md': 'Small.' }).json(['list', 'cells']);
  expect([notes.length, notes[0].path, more_notes]).toEqual([20, 'z/Cells.md', true]);
});

test('the page finds and opens an ordinary note, and gives it a card', async () => {
  const v = adopted(NOTES);
  const { text, post } = site(v);
  expect(await text('/search?q=walk')).toMatch(/href="\/node\/Bio%2FDiary\.md".*not a topic yet/);
  expect(await text('/quiz/nodes?q=dia')).toContain('data-name="Bio/Diary.md"');
  const page = await text('/node/Bio%2FDiary.md');
  for (const words of ['A long walk.', 'not a topic yet', 'I have studied it', 'Add a card'])
    expect(page).toContain(words);
  const body = { topic: 'Bio/Diary.md', front: 'How far?', back: 'Long' };
  await post('/change/new-card', { fields: Object.entries(body) });
  await v.ok(['apply']);
  expect(v.read('Bio/Diary.md')).toContain('How far?::Long');
  expect(await text('/node/Bio%2FDiary.md')).not.toContain('not a topic yet');
});

test('the first quiz on a note of prose keeps the question that was missed', async () => {
  const v = adopted(NOTES);
  const { slots } = await v.json(['proctor', 'start', 'Diary', '--count', '2']);
  const questions = ['How far did you go?', 'By what means was the trip made?'];
  const fresh = slots.map(({ slot }, at) => ({ slot, type: 'subjective', question: questions[at], answer: 'one' }));
  await v.ok(['proctor', 'add', JSON.stringify(fresh)]);
  await answerOne(v);
  await v.ok(['proctor', 'next']);
  await v.ok(['proctor', 'skip']);
  const { proposal, preview, warnings } = await v.json(['proctor', 'finish']);
  expect(warnings).toEqual([]);
  expect(preview).toContain('problems/bank/kept/');
  await v.ok(['apply', proposal]);
  await v.ok(['proctor', 'start', 'Diary', '--practice', '--no-fresh']);
  expect(await v.json(['proctor', 'next'])).toMatchObject({ node: 'Bio/Diary', prompt: questions[1] });
});
