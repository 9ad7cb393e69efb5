import { expect, it } from 'vitest';
import { vaultOf } from '../quiz/sit.ts';
import { keyOf } from '../vault.ts';
import { builtServer } from './client.ts';

const connect = builtServer();

it('the study set is small, cuts its lists, and runs a quiz in one call an answer', async () => {
  const v = vaultOf(Object.fromEntries(Array.from({ length: 25 }, (_, at) => [`n${at}`, 3])));
  const { tools, call } = await connect(v.root, {}, ['--tools', 'study', '--brief']);
  expect(tools.length).toBeLessThanOrEqual(25);
  v.write('sources/heaps.txt', 'A heap is a tree.');
  expect((await call('source', { path: 'sources/heaps.txt' })).pages[0].text).toContain('A heap is a tree.');
  expect(JSON.stringify(tools).length).toBeLessThan(20_000);
  const { nodes, total } = await call('list');
  expect([nodes.length, total, (await call('list', { limit: 25 })).nodes.length]).toEqual([20, 25, 25]);
  let { next } = await call('proctor_start', { node: 'n1', fresh: false, next: true });
  while (!next.done) ({ next } = await call('proctor_answer', { text: keyOf(next.prompt), confidence: 3, next: true }));
  await call('apply', { proposal: (await call('proctor_finish')).proposal });
  expect(v.read('kb/n1.md')).toContain('last_result: 3/3');
});

it('a picture comes with no structured content', async () => {
  const v = vaultOf({});
  v.write('assets/a.png', Buffer.from('89504e470d0a1a0a', 'hex'));
  const reply = await (await connect(v.root)).raw('read_file', { path: 'assets/a.png' });
  expect(reply.content.map(({ type }) => type)).toEqual(['text', 'image']);
  expect(reply.structuredContent).toBeUndefined();
});

it('the built program reads a format whose parser is bundled', async () => {
  const v = vaultOf({});
  v.write('bank.gift', 'Mars is red.{T}\n');
  expect(await (await connect(v.root)).call('import', { path: 'bank.gift' })).toMatchObject({
    format: 'gift',
    cards: 1,
  });
});
