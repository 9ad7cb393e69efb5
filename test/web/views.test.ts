import { expect, it } from 'vitest';
import { node, vault } from '../vault.ts';
import { site } from './site.ts';

const pages = () =>
  site(
    vault({
      'kb/a.md': node('a'),
      'kb/a/b c.md': `${node('b c', {}, 'q::hidden')}\n## Analogies\n- A *ladder* <script>x</script>\n`,
    }),
  );

it('the index nests the notes, and a section is gathered as text', async () => {
  const { text } = pages();
  expect(await text('/index')).toMatch(/href="\/node\/a".*<ul>.*href="\/node\/b%20c"/s);
  expect(await text('/analogies')).toContain('A <em>ladder</em> &#x3C;script>');
  expect(await text('/heuristics')).toContain('appears here');
});

it('a path that ends in .md leads to its note or view, and to no other file', async () => {
  const { get } = pages();
  const target = async (path: string) => (await get(path)).headers.get('location');
  expect([await target('/a/b%20c.md'), await target('/kb/a.md'), await target('/today.md')]).toEqual([
    '/node/b%20c',
    '/node/a',
    '/today',
  ]);
  expect((await get('/MISSION.md')).status).toBe(404);
});
