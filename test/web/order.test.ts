import { expect, test } from 'vitest';
import { node, type TestVault, vault } from '../vault.ts';
import { site } from './site.ts';

function pages(v: TestVault) {
  const web = site(v);
  const send = async (path: string, fields: Record<string, string>) =>
    (await web.post(path, { fields: Object.entries(fields) })).json();
  /** Says yes to the form's preview, and gives the page that follows. */
  const write = async (form: string, fields: Record<string, string>) => {
    const { location, problem } = await send(`/change/${form}`, fields);
    expect(problem).toBeUndefined();
    const { pathname, searchParams } = new URL(location, 'http://localhost');
    return (await send(pathname, { write: 'yes', next: searchParams.get('next') ?? '' })).location.split('?')[0];
  };
  return { ...web, send, write };
}

test('a topic is renamed, moved and deleted in the page', async () => {
  const v = vault({ 'kb/a.md': node('a'), 'kb/b.md': node('b', { prereqs: ['a'] }) });
  const { write, send } = pages(v);
  expect(await write('rename', { node: 'a', title: 'Heaps: why?' })).toBe('/node/heaps-why');
  expect(await write('rename', { node: 'heaps-why', title: 'Heaps, why' })).toBe('/node/heaps-why');
  expect(v.read('kb/heaps-why.md')).toContain('# Heaps, why\n');
  expect(v.read('kb/b.md')).toContain('prereqs: [heaps-why]');
  expect((await send('/change/move', { node: 'b', parent: '' })).problem).toContain('Choose the topic');
  await write('move', { node: 'b', parent: 'Heaps, why' });
  expect(v.has('kb/heaps-why/b.md')).toBe(true);
  await write('move', { node: 'b', parent: '', root: 'yes' });
  expect(await write('delete', { node: 'heaps-why' })).toBe('/graph');
  expect([v.has('kb/heaps-why.md'), v.has('kb/b.md')]).toEqual([false, true]);
});

const SOUND = node('a');
test.each([
  ['a wrong value', SOUND.replace('status: learning', 'status: lerning'), SOUND],
  ['broken YAML', SOUND.replace('prereqs: []', 'prereqs: ['), SOUND],
  ['no closing fence', SOUND.replace('---\n# ', '# '), SOUND],
  ['no opening fence', SOUND.slice(4), SOUND],
  [
    'Windows line ends',
    `\uFEFF${SOUND.replace('[]', '[').replaceAll('\n', '\r\n')}`,
    `\uFEFF${SOUND.replaceAll('\n', '\r\n')}`,
  ],
])('a header with %s is mended in a box that shows nothing else', async (_, broken, mended) => {
  const v = vault({ 'kb/a.md': broken });
  const { text, send, write } = pages(v);
  expect(await text('/')).toContain('/mend?path=kb%2Fa.md');
  const shown = await text('/node/a');
  expect(shown).not.toContain('What a is');
  const fields = { path: 'kb/a.md', was: /name="was" value="([^"]+)"/.exec(shown)?.[1] ?? '' };
  const header = SOUND.slice(0, SOUND.indexOf('# '));
  expect((await send('/change/header', { ...fields, header: '---\na: [\n---' })).problem).toContain('still cannot');
  expect((await send('/change/header', { ...fields, was: 'older', header })).problem).toContain('has changed');
  expect(await write('header', { ...fields, header })).toBe('/node/a');
  expect(v.read('kb/a.md')).toBe(mended);
});
