import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { idFromTitle, whyNotAnId } from '../../src/changes/node/id.ts';
import { node, type TestVault, vault } from '../vault.ts';

const plant = (v: TestVault, input: string, ...more: string[]) =>
  v.json(['new', '--tree', '-', '--yes', ...more], { input });
const pathsOf = async (v: TestVault) =>
  (await v.json(['list'])).nodes.map(({ path }: { path: string }) => path.slice(3, -3));

describe('one node', () => {
  test("has every field, the vault's deck tag and its sections, and waits for a yes", async () => {
    const v = vault({
      'lstack.yaml': 'node_sections: [Terms, Cards]\n',
      '.obsidian/plugins/obsidian-spaced-repetition/data.json': '{"settings": {"flashcardTags": ["#deck"]}}',
      'kb/a.md': node('a'),
    });
    const flags = [
      '--parent',
      'About a',
      '--prereq',
      'A',
      '--kind',
      'Fact',
      '--source',
      'Book, p. 3',
      '--summary',
      '-',
    ];
    await v.ok(['new', 'big-o', ...flags], { input: 'Costs $x$.\n' });
    expect(v.has('kb/a/big-o.md')).toBe(false);
    await v.ok(['apply']);
    expect(v.read('kb/a/big-o.md')).toBe(
      '---\nid: big-o\nkind: fact\nstatus: new\nconfidence: null\nlast_studied: null\nlast_tested: null\n' +
        'last_result: null\nnext_review: null\npasses_in_a_row: 0\nhint_count: 0\nprereqs: [a]\nsessions: []\n' +
        'sources:\n  - "Book, p. 3"\ntags: [deck]\n---\n# Big o\n\n## Summary\nCosts $x$.\n\n## Terms\n\n## Cards\n',
    );
  });

  test.each([
    '../sources/x',
    'a\\b',
    'CON',
    'nul.txt',
    'why?',
    'c#',
    'end.',
    '.hid',
    'x.md',
    'Today',
    'A',
    'é'.repeat(150),
  ])('refuses the id %s, and suggests one that works', async (id) => {
    const v = vault({ 'kb/b/a.md': node('a'), 'kb/b.md': node('b') });
    const { message } = await v.refuses(['new', id, '--yes']);
    await v.ok(['new', /Try "(.+)"/.exec(message)?.[1] ?? '', '--yes']);
  });

  test.each(['二叉树', 'Cell biology', '007', 'null', 'a, b'])(
    'takes the id %s, also as a prerequisite',
    async (id) => {
      const v = vault();
      await v.ok(['new', id, '--yes']);
      await v.ok(['new', 'later', '--prereq', id, '--yes']);
      expect((await v.json(['show', 'later'])).prereqs).toEqual([id]);
      await v.ok(['lint']);
    },
  );

  test('refuses an ignored file in its place, a summary that leaves its section, and a wrong kind', async () => {
    const v = vault({ 'lstack.yaml': 'ignore: [draft.md]\n', 'kb/draft.md': 'Mine' });
    expect((await v.refuses(['new', 'draft'])).message).toContain('kb/draft.md exists');
    expect((await v.refuses(['new', 'a', '--summary', 'x\n## Cards\nq::a'])).message).toContain('summary');
    expect((await v.refuses(['new', 'a', '--kind', 'fcat'])).message).toContain('did you mean fact');
  });

  test('any title gives a good id that is free', () => {
    const titles = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('Index', 'aux', 'x'.repeat(300)));
    fc.assert(
      fc.property(titles, (title) => {
        const first = idFromTitle(title, () => false);
        const second = idFromTitle(title, (id) => id === first);
        expect([whyNotAnId(first), whyNotAnId(second), second === first]).toEqual([null, null, false]);
      }),
    );
  });
});

describe('a tree', () => {
  const SYLLABUS = [
    '## Week 1: Trees',
    'How they branch.',
    '- Introduction',
    '- 2-3 trees (needs: Introduction)',
    '\t- C++, C# and A*',
    '## Week 2: **Graphs** (needs: Week 1)',
    '1. Introduction',
    '2. Arcs (needs: Introduction, C++, C# and A*)',
  ].join('\r\n');

  test('keeps its order, drops numbering from ids, and finds prerequisites among its own nodes', async () => {
    const v = vault();
    await plant(v, SYLLABUS);
    expect(await pathsOf(v)).toEqual([
      'trees',
      'trees/introduction',
      'trees/2-3-trees',
      'trees/2-3-trees/c++-c-sharp-and-a-star',
      'graphs',
      'graphs/graphs-introduction',
      'graphs/arcs',
    ]);
    expect((await v.json(['show', 'arcs'])).prereqs).toEqual(['graphs-introduction', 'c++-c-sharp-and-a-star']);
    expect(await v.json(['show', 'graphs'])).toMatchObject({ title: 'Week 2: Graphs', prereqs: ['trees'] });
    expect(v.read('kb/trees.md')).toContain('## Summary\nHow they branch.\n');
    await v.ok(['lint', '--strict']);
  });

  test('given again, adds only what is new, in its place', async () => {
    const v = vault();
    await plant(v, SYLLABUS);
    const before = v.read('kb/graphs.md');
    expect((await plant(v, SYLLABUS)).proposal).toBeNull();
    const { parts } = await plant(v, SYLLABUS.replace('2. Arcs', '2. Walks\n3. Arcs'));
    expect(parts).toHaveLength(1);
    expect((await v.json(['show', 'graphs'])).children).toEqual(['graphs-introduction', 'walks', 'arcs']);
    expect(v.read('kb/graphs.md')).toBe(before);
  });

  test.each([
    ['1. Cells\n1.1 Walls\n1.1.1 Pores\n1.2 Cores\n2. Genes', 'cells cells/walls cells/walls/pores cells/cores genes'],
    ['Cells\n  Walls\nGenes', 'cells cells/walls genes'],
    ['Cells:\n- [x] Walls\n\nGenes\n* [Maps](maps.pdf)', 'cells cells/walls genes genes/maps'],
    ['Week 3: Review\nWeek 6: Review\nWeek 7\n• Index', 'review week-6-review week-7 week-7/week-7-index'],
    ['第一章 细胞\n- 细胞壁\n第二章：基因（needs：细胞）', '细胞 细胞/细胞壁 基因'],
    [
      'Week 1\n  Membranes\n\tChannels\n  Osmosis\nRevision\n  Papers\nExam',
      'week-1 week-1/membranes week-1/membranes/channels week-1/osmosis revision revision/papers exam',
    ],
    ['# Cells\nWhat lives\n- Walls\n  They are made of cellulose.\n  Pores', 'cells cells/walls cells/walls/pores'],
    ['Cells\n Walls\n Pores\nGenes', 'cells cells/walls cells/pores genes'],
    ['---\na: b\n---\nCells\n===\n```\n- code\n```\n- Walls', 'cells cells/walls'],
    ['```json\n[{"id": "cells", "children": ["Walls",]}]\n```', 'cells cells/walls'],
  ])('reads %j', async (outline, paths) => {
    const v = vault();
    await plant(v, outline);
    expect((await pathsOf(v)).join(' ')).toBe(paths);
  });

  test.each([
    ['- Heaps\n- Sorts (needs: Haeps)', /^Line 2 .*Did you mean "heaps"/],
    ['- X\n- A (needs: B)\n- B (needs: A)', /^Line 2 .*a → b → a/],
    ['- A (needs: A)', /^Line 1 .*a → a/],
    ['- A\n  - Z\n- B\n  - Z\n- C (needs: Z)', /^Line 5 .*could be z or b-z/],
    ['[\n{"title": "A"},\n{"title": "B", "prereq": []}]', /^Line 3 .*"prereqs"/],
    ['[{"id": "a"},\n{"id": "A"}]', /^Line 2 .*kb\/a.md has it/],
    ['[{"title": "A"', /not JSON/],
    [' \n', /empty/],
  ])('refuses %j', async (input, message) => {
    const v = vault();
    expect((await v.refuses(['new', '--tree', '-', '--yes'], { input })).message).toMatch(message);
    expect(v.has('kb')).toBe(false);
  });

  test('comes from a UTF-16 file, under a parent', async () => {
    const v = vault({ 'kb/a.md': node('a'), 'plan.md': Buffer.from('\uFEFF- Été (needs: a)\n', 'utf16le') });
    await v.ok(['new', '--tree', 'plan.md', '--parent', 'a', '--yes']);
    expect(await pathsOf(v)).toEqual(['a', 'a/été']);
  });

  test('sets a vault up in one preview, which one undo takes back', async () => {
    const v = vault();
    const settings = { node_sections: ['Notes', 'Cards'], voice: { humor: 'none' }, 'schedule.sessions_per_week': 2 };
    const { preview } = await plant(v, JSON.stringify({ nodes: [{ title: 'Cells' }], settings, mission: '# Pass' }));
    for (const path of ['kb/cells.md', 'lstack.yaml', 'MISSION.md']) expect(preview).toContain(path);
    expect(v.read('kb/cells.md')).toMatch(/# Cells\n\n## Notes\n\n## Cards\n$/);
    expect(v.read('lstack.yaml')).toContain('voice:\n  humor: none\nschedule:\n  sessions_per_week: 2\n');
    await v.ok(['undo']);
    expect([v.has('kb/cells.md'), v.has('MISSION.md')]).toEqual([false, false]);
  });
});

test('a new child is applied only with or after its new parent', async () => {
  const v = vault({});
  await v.ok(['new', '--tree', '-'], { input: '- Trees\n  - Heaps\n- Graphs\n' });
  const error = await v.refuses(['apply', '--only', 'Heaps']);
  expect(error).toMatchObject({ code: 'refused', message: expect.stringContaining('Choose trees too') });
  expect(v.has('kb/trees')).toBe(false);
  await v.ok(['apply', '--only', 'trees']);
  await v.ok(['apply', '--only', 'kb/trees/heaps.md']);
  expect(await pathsOf(v)).toEqual(['trees', 'trees/heaps']);
});

test('a new node is applied only with or after its new prerequisite', async () => {
  const v = vault({});
  const tree = [{ title: 'Arrays' }, { title: 'Heaps', prereqs: ['Arrays'] }, { title: 'Graphs' }];
  await v.ok(['new', '--tree', '-'], { input: JSON.stringify(tree) });
  const error = await v.refuses(['apply', '--only', 'HEAPS']);
  expect(error).toMatchObject({ code: 'refused', message: expect.stringMatching(/heaps needs arrays.*Choose arrays/) });
  expect(v.has('kb/heaps.md')).toBe(false);
  await v.ok(['apply', '--only', 'arrays']);
  await v.ok(['apply', '--only', 'HEAPS']);
  expect(await pathsOf(v)).toEqual(['arrays', 'heaps']);
});
