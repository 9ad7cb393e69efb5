import { expect, test } from 'vitest';
import { followLinks } from '../../src/actions/look/follow-links.ts';
import { listMaterial, readMaterial } from '../../src/vault/read/study-material.ts';
import { adopted, DECK } from './layouts.ts';

const NOTES = {
  'Bio/Cells.md': `---\nid: Cells\n---\nSee [[Unwritten]].\n\n${DECK}`,
  'Bio/Overview.md': DECK,
  'Physics/Overview.md': `---\nlstack_prereqs: [Cells, "[[Bio/Overview]]"]\n---\n${DECK}`,
  'Diary/Monday.md': 'A ==long== walk, and [[Bio/Cells]].\n',
};
const idsOf = async (v) => (await v.json(['list'])).nodes.map(({ id }) => id);

test('the views are no topics, and link to no note that is missing', async () => {
  const v = adopted(NOTES);
  await v.ok(['build']);
  expect(await idsOf(v)).toEqual(['Bio', 'Bio/Cells', 'Bio/Overview', 'Physics', 'Physics/Overview']);
  for (const view of ['index', 'graph', 'progress/index']) expect(v.read(`lstack/${view}.md`)).not.toContain('Bio.md');
  await v.ok(['export', '--out', 'map.canvas']);
  expect(v.read('map.canvas')).not.toContain('Bio.md');
  await v.ok(['export', 'Bio', '--out', 'bio.base']);
  expect(v.read('bio.base')).toContain('file.inFolder("Bio")');
});

test('lint names a missing picture, but not a note that is yet to be written', async () => {
  const v = adopted({ ...NOTES, 'A.md': `![[gone.png]]\n\n${DECK}` });
  expect((await v.json(['lint'])).findings.filter(({ rule }) => rule === 'broken-link')).toMatchObject([
    { path: 'A.md' },
  ]);
});

test('other notes can be read and embedded, but not topics or ignored notes', () => {
  const v = adopted(
    { ...NOTES, 'Private/a.md': 'Mine.', 'notes/Deck/a.md': DECK },
    '[notes/Deck]',
    'ignore: [Private]\n',
  );
  expect(followLinks(v.context()).embedded({ path: 'Diary/Monday.md', id: null }, '')).toContain('==long==');
  for (const path of ['Bio/Cells.md', 'notes/Deck/a.md', 'Private/a.md']) {
    expect(() => readMaterial(v.store, path)).toThrow('Will not read');
  }
});

test('topics are not imported a second time, and a new node takes no id that is in use', async () => {
  const v = adopted(NOTES);
  expect((await v.refuses(['import', 'Bio'])).message).toContain('here already');
  expect((await v.refuses(['new', 'Overview', '--parent', 'Bio'])).message).toContain('Bio/Overview.md');
});

test.each([
  [['Cells', '--to', 'Cell'], 'Bio/Cell', ['Bio/Cell', 'Bio/Overview']],
  [['Cells', '--parent', 'Physics'], 'Physics/Cells', ['Physics/Cells', 'Bio/Overview']],
  [['Cells', '--root'], 'Cells', ['Cells', 'Bio/Overview']],
  [['Bio', '--to', 'Life'], 'Life/Cells', ['Life/Cells', 'Life/Overview']],
  [['Bio', '--parent', 'Diary2'], 'Diary2/Bio/Cells', ['Diary2/Bio/Cells', 'Diary2/Bio/Overview']],
])('move %j keeps history, dependents and bank items', async (args, id, prereqs) => {
  const bank = '- {id: 1, node: Bio/Cells, type: subjective, question: Why?, answer: So}\n';
  const v = adopted({ ...NOTES, 'Diary2.md': DECK, 'problems/bank/a.yaml': bank });
  await v.ok(['record', 'Cells', '--result', '3/3', '--yes']);
  const { history } = await v.json(['show', 'Cells', '--no-cards']);
  await v.ok(['move', ...args, '--yes']);
  expect(await v.json(['show', id, '--no-cards'])).toMatchObject({ id, path: `${id}.md`, history });
  expect((await v.json(['show', 'Physics/Overview'])).prereqs).toEqual(prereqs);
  expect((await v.json(['list'])).nodes.find((one) => one.id === id).bank).toBe(1);
  expect(v.read(`${id}.md`)).toContain('\nid: Cells\n');
});

test('a move neither collides nor takes a note out of study', async () => {
  const v = adopted({ ...NOTES, 'Words/a.md': 'Q::A\n' }, '[Words]');
  expect((await v.refuses(['move', 'Bio/Overview', '--parent', 'Physics'])).code).toBe('refused');
  expect((await v.refuses(['move', 'Words/a', '--parent', 'Bio'])).message).toContain('would be no topic');
});

test.each(['Notes', 'notes', 'Sources', 'sources', 'Log', 'log', 'Problems', 'problems/attempts'])(
  'a deck in %s/ is studied, written and moved like any other',
  async (folder) => {
    const v = adopted({ [`${folder}/Cells.md`]: DECK, [`${folder}/Tissue.md`]: `See [[Cells]].\n\n${DECK}` });
    await v.ok(['record', 'Cells', '--result', '3/3', '--yes']);
    expect(v.read(`${folder}/Cells.md`)).toContain('lstack_status: reviewing');
    await v.ok(['wrap-up', '--aha', '#flashcards', '--yes']);
    expect((await v.json(['briefing'])).newest_log.text).toContain('#flashcards');
    await v.ok(['move', 'Cells', '--to', 'Cell', '--yes']);
    expect(v.read(`${folder}/Tissue.md`)).toContain('[[Cell]]');
    expect((await idsOf(v)).filter((id) => id.startsWith(`${folder}/`))).toEqual([
      `${folder}/Cell`,
      `${folder}/Tissue`,
    ]);
    expect(() => readMaterial(v.store, `${folder}/Cell.md`)).toThrow('hold answers');
    expect(listMaterial(v.store, folder)).not.toContain(`${folder}/Cell.md`);
    expect(await v.ok(['lint'])).not.toContain('uncited-source');
    for (let times = 0; times < 3; times++) await v.ok(['undo']);
    expect(v.read(`${folder}/Cells.md`)).toBe(DECK);
  },
);

test("the learner's Notes/ follow a move and take an export, but course files stay as they are", async () => {
  const link = 'See [[Cells]].\n';
  const v = adopted({ 'Bio/Cells.md': DECK, 'Notes/Monday.md': link, 'sources/week 1.md': link });
  await v.ok(['move', 'Cells', '--to', 'Cell', '--yes']);
  expect([v.read('Notes/Monday.md'), v.read('sources/week 1.md')]).toEqual(['See [[Cell]].\n', link]);
  await v.ok(['export', '--out', 'Notes/cards.csv']);
  expect((await v.refuses(['export', '--out', 'sources/cards.csv'])).code).toBe('refused');
});
