import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { reviewer } from '../quiz/reviewer.ts';
import { deck, folder, keyOf, node, TODAY, vault } from '../vault.ts';
import { builtServer } from './client.ts';

const connect = builtServer();
const heaps = (files = {}) => vault({ 'kb/heaps.md': node('heaps', {}, deck('heaps', 4)), ...files });

describe('a quiz over MCP', () => {
  it.each([
    ['an older', {}],
    ['the 2026', { versionNegotiation: { mode: { pin: '2026-07-28' } } }],
  ])('runs to the written node on %s protocol, and writes only on apply', async (_, options) => {
    const v = heaps();
    const before = v.read('kb/heaps.md');
    const { call } = await connect(v.root, options);
    expect(await call('proctor_status')).toMatchObject({ phase: 'none' });
    expect(await call('due')).toMatchObject({ today: TODAY, due: [{ id: 'heaps' }] });
    const { slots } = await call('proctor_start', { node: 'heaps', seed: 1 });
    const fresh = ({ slot }) => ({ slot, type: 'subjective', question: `Question f${slot}`, answer: `key-f${slot}` });
    await call('proctor_add', { questions: slots.map(fresh) });

    for (let asked = await call('proctor_next'); !asked.done; asked = await call('proctor_next')) {
      expect(JSON.stringify([asked, await call('proctor_status')])).not.toContain(keyOf(asked.prompt));
      await call('proctor_answer', { text: `I think $x$ is ${keyOf(asked.prompt)}` });
      const marked = await call('proctor_confidence', { confidence: 3 });
      expect(marked.key).toBe(keyOf(asked.prompt));
      if (marked.phase === 'judging') await call('proctor_grade', { verdict: 'correct', feedback: 'Right.' });
    }
    const { score, proposal } = await call('proctor_finish');
    expect(score.correct).toBe(score.total);
    expect(v.read('kb/heaps.md')).toBe(before);

    await call('apply', { proposal });
    expect(v.read('kb/heaps.md')).toContain(`last_tested: ${TODAY}`);
    expect(v.read('kb/heaps.md')).toContain('passes_in_a_row: 1');
    expect(await call('progress')).toMatchObject({ today: TODAY });
    await call('undo');
    expect(v.read('kb/heaps.md')).toBe(before);
  });

  it('takes hints, skips, voids and abandons', async () => {
    const { call } = await connect(heaps().root);
    await call('proctor_start', { node: 'heaps', seed: 1, fresh: false });
    await call('proctor_next');
    expect(await call('proctor_hint')).toMatchObject({ rung: 1 });
    expect(await call('proctor_skip')).toMatchObject({ key: expect.stringContaining('key-heaps') });
    await call('proctor_next');
    await call('proctor_void', { reason: 'It leaked.' });
    expect(await call('proctor_abandon')).toMatchObject({ phase: 'abandoned' });
  });
});

describe('the tools', () => {
  it('each have both schemas and all four hints, and none but undo takes a yes', async () => {
    const { tools } = await connect(heaps().root);
    for (const { name, inputSchema, outputSchema, annotations } of tools) {
      expect(name).toMatch(/^[a-z]+(_[a-z]+)*$/);
      // A picture has no structured content.
      expect([inputSchema.type, outputSchema?.type]).toEqual(['object', name === 'read_file' ? undefined : 'object']);
      expect('yes' in inputSchema.properties, name).toBe(name === 'undo');
      expect(Object.keys(annotations)).toHaveLength(4);
    }
    expect(tools.find(({ name }) => name === 'apply').annotations.destructiveHint).toBe(true);
  });

  it('write nothing when they claim only to read', async () => {
    const v = heaps({ 'MISSION.md': 'Pass.', 'sources/a.txt': 'A heap.' });
    await v.ok(['study', 'heaps']);
    const files = () => fs.readdirSync(v.root, { recursive: true }).filter((file) => !file.startsWith('.lstack'));
    const before = files();
    const { tools, call } = await connect(v.root);
    const inputs = {
      show: { node: 'heaps' },
      read_file: { path: 'MISSION.md' },
      source: { path: 'sources/a.txt' },
      source_search: { search: 'heap' },
    };
    for (const { name } of tools.filter(({ annotations }) => annotations.readOnlyHint)) await call(name, inputs[name]);
    expect(files()).toEqual(before);
  });

  it('import after a preview, and export to a file in the vault', async () => {
    const v = heaps({ 'words.csv': 'front,back\ndog,chien\n' });
    const { call } = await connect(v.root);
    const { proposal, cards } = await call('import', { path: 'words.csv' });
    expect([cards, v.has('kb/words.md')]).toEqual([1, false]);
    expect((await call('preview', { proposal, full: true })).preview).toContain('dog::chien');
    await call('apply', { proposal });
    expect((await call('export', { node: 'words', out: 'out.csv' })).count).toBe(1);
    expect(v.read('out.csv')).toContain('chien');
  });

  it('undo an import that was studied only after a yes', async () => {
    const v = vault({ 'words.csv': 'front,back\ndog,chien\ncat,chat\n' });
    await v.ok(['import', 'words.csv', '--yes']);
    await reviewer(v).run();
    const { call } = await connect(v.root);
    const { apply, ...previewed } = await call('undo');
    expect(previewed).toMatchObject({ undone: false, answered: 2, summary: expect.stringContaining('will be gone') });
    expect(v.has('kb/words.md')).toBe(true);
    expect(await call('undo', { apply, yes: true })).toMatchObject({ undone: true });
    expect(v.has('kb/words.md')).toBe(false);
  });

  it('preview, discard and log a session', async () => {
    const v = heaps();
    const { call } = await connect(v.root);
    for (const name of ['study', 'hint', 'give_up']) {
      const { proposal } = await call(name, { node: 'heaps' });
      expect(await call('discard', { proposal })).toEqual({ discarded: proposal });
    }
    await call('record', { node: 'heaps', result: '3/4' });
    await call('apply');
    await call('wrap_up', { aha: ['Sift down'] });
    await call('apply');
    await call('build');
    expect((await call('briefing')).newest_log.text).toContain('Sift down');
  });

  it('answer bad input with a code and a message, and go on serving', async () => {
    const v = heaps();
    const { call, fails } = await connect(v.root);
    expect(await fails('show', { node: 'heeps' })).toMatchObject({
      code: 'not_found',
      message: expect.stringContaining('heaps'),
    });
    expect(await fails('show', { node: 7 })).toMatchObject({ code: 'usage' });
    expect(await fails('due', { all: true })).toMatchObject({ code: 'usage' });
    expect(await fails('record', { node: 'heaps', result: '5/4' })).toMatchObject({ code: 'usage' });
    expect((await fails('record', { node: 'heaps', result: '4/4', yes: true })).message).toContain('`apply`');
    expect((await fails('proctor_answer', { text: 'x' })).code).not.toBe('unexpected');
    expect(await call('show', { node: 'heaps' })).toMatchObject({ last_result: '1/4' });
  });
});

describe('reading for a client without files', () => {
  it('gives the mission, the voice, the newest note, and a node without its cards', async () => {
    const logs = { 'log/2026-03-09-2.md': 'older', 'log/2026-03-09-10.md': 'newer' };
    const v = heaps({ 'MISSION.md': 'Pass in June.', ...logs });
    fs.appendFileSync(v.path('lstack.yaml'), 'voice:\n  humor: none\n');
    const { call } = await connect(v.root);
    const { mission, settings, newest_log } = await call('briefing');
    expect([mission, newest_log.text]).toEqual(['Pass in June.', 'newer']);
    expect(settings).toContain('humor: none');
    expect(JSON.stringify(await call('show', { node: 'heaps', cards: false }))).not.toContain('key-heaps');
  });

  it('gives a long source in pages, and a figure as an image', async () => {
    const book = `a${'𝒙'.repeat(15_000)}`;
    const v = heaps({ 'sources/book.md': book, 'problems/bank/assets/a.png': Buffer.from([137, 80, 78, 71]) });
    const { call, raw } = await connect(v.root);
    expect(await call('list_files')).toEqual({ files: ['sources/book.md'] });
    const first = await call('read_file', { path: 'sources/book.md' });
    const second = await call('read_file', { path: 'sources/book.md', offset: first.next_offset });
    expect([...first.text, ...second.text]).toEqual([...book]);
    expect(second.next_offset).toBeNull();
    const { content } = await raw('read_file', { path: 'problems/bank/assets/a.png' });
    expect(content[1]).toEqual({ type: 'image', mimeType: 'image/png', data: 'iVBORw==' });
  });

  it('refuses dot folders, evidence, answers and all outside the vault, also through a link', async () => {
    const outside = folder();
    outside.write('diary.md', 'private');
    const v = heaps({ 'log/evidence/a.jsonl': '', 'problems/bank/a.json': '[]', 'sources/a.pdf': '%PDF-1.7' });
    fs.symlinkSync(outside.path('diary.md'), v.path('sources/out.md'));
    fs.symlinkSync(v.path('log/evidence'), v.path('sources/keys'));
    const { call, fails } = await connect(v.root);
    const closed = ['.lstack/VERSION', 'LOG/Evidence/a.jsonl', 'kb/heaps.md', 'problems/bank/a.json', 'sources/../kb'];
    for (const path of [...closed, outside.path('diary.md'), 'sources/out.md', 'sources/keys/a.jsonl']) {
      expect((await fails('read_file', { path })).code, path).toBe('refused');
    }
    expect(await call('list_files')).toEqual({ files: ['sources/a.pdf'] });
    expect((await fails('read_file', { path: 'sources/a.pdf' })).code).toBe('unreadable');
    expect((await fails('read_file', { path: 'sources/none.md' })).code).toBe('not_found');
  });
});

describe('the prompts', () => {
  it("are the skills' own text, after a preface on tools", async () => {
    const { client } = await connect(heaps().root);
    expect(client.getInstructions()).toContain('`apply`');
    const { prompts } = await client.listPrompts();
    expect(prompts.map(({ name }) => name)).toEqual(expect.arrayContaining(['quiz', 'wrap-up', 'setup-vault']));
    for (const { name } of prompts) {
      const skill = fs.readFileSync(`skills/${name}/SKILL.md`, 'utf8');
      const { text } = (await client.getPrompt({ name })).messages[0].content;
      expect(text).toContain(skill.slice(skill.indexOf('\n# ')));
      expect(text).toContain('`proctor_start`');
    }
    const { messages } = await client.getPrompt({ name: 'quiz', arguments: { request: 'heaps, $1/2$' } });
    expect(messages[0].content.text).toMatch(/heaps, \$1\/2\$$/);
  });
});

describe('without a vault', () => {
  it('serves, and says how to get one', async () => {
    const empty = await connect(folder().root);
    expect(await empty.fails('due')).toEqual({ code: 'no_vault', message: expect.stringContaining('`init`') });
    const nowhere = await connect(null);
    expect(await nowhere.fails('due')).toEqual({ code: 'no_vault', message: expect.stringContaining('--vault') });
    expect((await nowhere.fails('init')).code).toBe('no_vault');
  });

  it('goes from an empty folder to a node with cards, on one connection', async () => {
    const v = folder();
    const { call } = await connect(v.root);
    const write = async (name: string, input: object) =>
      call('apply', { proposal: (await call(name, input)).proposal });
    await call('discard', { proposal: (await call('init')).proposal });
    expect(v.has('lstack.yaml')).toBe(false);
    await write('init', { title: 'Statistics' });
    await write('new', { tree: '- Mean\n- Variance (needs: Mean)' });
    await write('set', { node: 'mean', properties: ['kind=procedure'] });
    await write('add', { node: 'mean', cards: true, text: 'The mean of 1 and 3::2' });
    await write('move', { node: 'mean', to: 'average' });
    expect(await call('show', { node: 'average' })).toMatchObject({ kind: 'procedure', cards: [{ back: '2' }] });
    expect(await call('due')).toMatchObject({ title: 'Statistics', blocked: [{ id: 'variance' }] });
    expect(await call('lint')).toMatchObject({ passed: true });
  });
});
