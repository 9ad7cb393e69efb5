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
