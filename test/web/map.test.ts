import { expect, test } from 'vitest';
import { layOut } from '../../src/web/map/layout.ts';
import { NEW, node, vault } from '../vault.ts';
import { site } from './site.ts';

test('the map links every node, and says in words which are due and ready', async () => {
  const v = vault({
    'kb/a.md': node('a'),
    'kb/b.md': node('b', { ...NEW, prereqs: ['a'] }),
    'kb/c.md': node('c', NEW).replace('About c', 'x <b> & y'),
  });
  const text = await site(v).text('/graph');
  expect(text).toContain('<title>About a (learning, 0 of 1 card seen, due)</title>');
  expect(text).toContain('<title>About b (new, 0 of 1 card seen)</title>');
  expect(text).toContain('<title>x &lt;b&gt; &amp; y (new, 0 of 1 card seen, ready to learn)</title>');
  expect(text).toContain('Needs: <a href="/node/a">About a</a>');
});

test('a crowded folder folds into runs that open, with a way back', async () => {
  const files = Array.from({ length: 70 }, (_, i) => [`kb/top/n${i + 1}.md`, node(`n${i + 1}`)]);
  const { text } = site(vault({ 'kb/top.md': node('top'), ...Object.fromEntries(files) }));
  expect(await text('/graph')).toContain('href="/graph?branch=top&amp;from=61&amp;to=70"');
  const run = await text('/graph?branch=top&from=61&to=70');
  expect(run).toContain('href="/node/n70"');
  expect(run).not.toContain('href="/node/n60"');
  expect(run).toContain('<a href="/graph?branch=top">About top</a>');
});

test('an empty vault leads to a first topic', async () => {
  expect(await site(vault()).text('/graph')).toContain('href="/add/topic"');
});

test.each([
  ['branch=gone', 404],
  ['from=9', 404],
  ['from=x', 400],
])('the address ?%s is answered with %i', async (query, status) => {
  expect((await site(vault({ 'kb/a.md': node('a') })).get(`/graph?${query}`)).status).toBe(status);
});

test.each([
  ['no arrows', () => false],
  ['a chain', (from, to) => to === from + 1],
  ['a cycle beside loose boxes', (from, to) => from < 30 && to === (from + 1) % 30],
  ['every possible arrow', (from, to) => from !== to],
])('with %s, boxes never overlap and each arrow is drawn or counted', (_, linked) => {
  const places = [...Array(60).keys()];
  const arrows = places.flatMap((from) =>
    places.filter((to) => linked(from, to)).map((to) => ({ from, to, count: 1 })),
  );
  const { corners, routes, undrawn, width, height } = layOut(60, arrows, { width: 200, height: 80 });
  for (const a of corners) {
    expect(corners.filter((b) => Math.abs(a.x - b.x) < 200 && Math.abs(a.y - b.y) < 80)).toEqual([a]);
    expect(a.x >= 0 && a.y >= 0 && a.x + 200 <= width && a.y + 80 <= height).toBe(true);
  }
  expect(routes.length + routes.filter(({ mutual }) => mutual).length + undrawn).toBe(arrows.length);
});
