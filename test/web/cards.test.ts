import { expect, test } from 'vitest';
import { deck, node, vault } from '../vault.ts';
import { site } from './site.ts';

const ticksIn = (page: string) => [...page.matchAll(/name="card" value="([^"]+)"/g)].map(([, id]) => id);

test('lists a page of cards with no answer, and records nothing', async () => {
  const v = vault({ 'kb/a.md': node('a', {}, `cat:::gato\n\n${deck('a', 60)}`) });
  const web = site(v);
  const first = await web.text('/cards');
  expect([ticksIn(first).length, ticksIn(await web.text('/cards?page=9')).length]).toEqual([50, 12]);
  expect(first).toContain('>cat<');
  expect(first).not.toMatch(/gato|key-a/);
  expect(v.evidence()).toEqual([]);
});

test('a bad query stays in the box, with its place', async () => {
  const reply = await site(vault()).get('/cards?q=a+(<b>');
  expect(reply.status).toBe(400);
  expect(await reply.text()).toMatch(/value="a \(&lt;b&gt;".*at character 3/s);
});

test('changes the ticked cards, or all that match', async () => {
  const v = vault({ 'kb/a.md': node('a', {}, deck('a', 60)) });
  const web = site(v);
  const suspendedAfter = async (...fields: unknown[][]) => {
    const { location } = await (await web.post('/change/cards', { fields: [['change', 'suspend'], ...fields] })).json();
    await web.post(location, { fields: [['write', 'yes']] });
    return (await v.json(['cards', 'is:suspended'])).total;
  };
  const [one, two] = ticksIn(await web.text('/cards'));
  expect(await suspendedAfter(['card', one], ['card', two], ['query', ''])).toBe(2);
  expect(await suspendedAfter(['card', one], ['all', 'on'], ['query', ''])).toBe(60);
});
