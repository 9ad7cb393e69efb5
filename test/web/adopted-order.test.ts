import { describe, expect, it } from 'vitest';
import { packageOf } from '../import/anki/package.mjs';
import { folder, type TestVault, vault } from '../vault.ts';
import { site } from './site.ts';

const PICTURE =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

async function adopted() {
  const v = folder();
  v.write('Life/Cell.md', '#flashcards\n\nUnit of life?::The cell\n\nIts wall?::Cellulose\n');
  await v.ok(['init', '--adopt', '--yes']);
  return v;
}

async function imported() {
  const v = vault();
  v.write('deck.apkg', packageOf([{ fields: ['a', 'b'] }, { fields: ['c', 'd'] }]));
  await v.ok(['import', 'deck.apkg', '--yes']);
  return v;
}

const cards = async (v: TestVault) => (await v.json(['cards'])).cards;

describe('a folder with no note, beside a home of kb/', () => {
  it.each([
    ['tags: [flashcards]', 'Life'],
    ['tags: [flashcards]', 'Life/Small things'],
    ['folders: [Life/Small things]', 'Life'],
    ['folders: [Life/Small things]', 'Life/Small things'],
  ])('is paused and resumed: %s, %s', async (layout, name) => {
    const v = vault({ 'Life/Small things/Cell.md': '#flashcards\n\n## Cards\n\nQ::A\n' });
    v.write('lstack.yaml', `title: Life\nlayout: {${layout}}\n`);
    const paused = async () => (await v.json(['due'])).paused.map(({ id }) => id);
    await v.ok(['pause', name, '--yes']);
    expect(await paused()).toContain('Life/Small things/Cell');
    await v.ok(['resume', name, '--yes']);
    expect(await paused()).toEqual([]);
    expect((await v.json(['lint'])).findings.filter(({ level }) => level === 'ERROR')).toEqual([]);
  });
});

it.each([
  'tags: [flashcards\n---',
  'tags: [flashcards]\ntitle: a: b\n---',
  'title: a: b\n---\n#flashcards',
  '"tags": [flashcards\n---',
  ' tags: [flashcards]\nx: 1\n---',
  'tags:\n\n  - flashcards\nx: a: b\n---',
])('Check names a new tagged note whose header is broken: %j', async (header) => {
  const v = await adopted();
  const { text } = site(v);
  expect(await text('/check')).not.toContain('Life/New.md');
  v.write('Life/New.md', `---\n${header}\nQ::A\n`);
  expect(await text('/check')).toContain('Life/New.md');
});

it.each([adopted, imported])('a card with a picture outlasts a rename, a delete and their undoing', async (make) => {
  const v = await make();
  const [{ node }] = await cards(v);
  await v.ok(['study', node, '--yes']);
  await v.ok(['proctor', 'start', '--style', 'review', '--next']);
  await v.ok(['proctor', 'reveal']);
  await v.ok(['proctor', 'grade', 'good', '--next']);
  const { app, get, post } = site(v);
  const send = (path: string, fields: Record<string, string>) => post(path, { fields: Object.entries(fields) });
  const change = async (name: string, fields: Record<string, string>) => {
    const preview = new URL((await (await send(`/change/${name}`, fields)).json()).location, 'http://127.0.0.1');
    expect((await (await send(preview.pathname, { write: 'yes' })).json()).location).toContain('written=');
    expect((await get('/quiz')).status).toBe(200);
  };
  const card = { topic: node, front: 'std::vector', back: 'A list', 'back-picture': PICTURE };
  const written = await app.request('/change/new-card/write', {
    method: 'POST',
    headers: { 'content-type': 'application/octet-stream' },
    body: JSON.stringify({ fields: Object.entries(card) }),
  });
  expect(written.status).toBe(200);
  const before = await cards(v);
  expect(before).toHaveLength(3);

  await change('rename', { node, title: 'Other name' });
  expect((await v.json(['proctor', 'next'])).prompt).toBe(before[1].front);
  const renamed = await cards(v);
  expect(renamed.map(({ due }) => due)).toEqual(before.map(({ due }) => due));
  await change('delete', { node: renamed[0].node });
  expect(await cards(v)).toEqual([]);
  await v.ok(['undo', '--yes']);
  expect(await cards(v)).toEqual(renamed);
  await v.ok(['undo', '--yes']);
  expect(await cards(v)).toEqual(before);
  // The open review let go of the deleted cards, so the next one asks them.
  const { next } = await v.json(['proctor', 'start', '--style', 'review', '--replace', '--next']);
  expect(next).toMatchObject({ prompt: before[1].front, total: 2 });
  await v.ok(['proctor', 'abandon']);
  const { findings } = await v.json(['lint']);
  expect(findings.filter(({ level }) => level !== 'INFO')).toEqual([]);
  const [picture] = /[^(]*picture-\w+\.png/.exec(before[2].back) ?? [];
  const { path } = await v.json(['show', node]);
  expect((await get(new URL(picture, `http://127.0.0.1/file/${path}`).pathname)).status).toBe(200);
});
