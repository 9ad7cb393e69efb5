import { expect, it } from 'vitest';
import { node, vault } from '../vault.ts';

it('reads a status in the curly quotes that a phone types', async () => {
  const v = vault({ 'kb/a.md': node('a', { status: '“Reviewing”' }) });
  expect((await v.json(['show', 'a'])).status).toBe('reviewing');
});

it('shows the prose of a node whose lines end in CR alone', async () => {
  const v = vault({ 'kb/a.md': node('a').replaceAll('\n', '\r') });
  expect(await v.ok(['show', 'a'])).toContain('\nWhat a is.');
});
