import { describe, expect, it } from 'vitest';
import { node, type TestVault, vault } from '../vault.ts';

const one = () => vault({ 'kb/a.md': node('a') });
const add = (v: TestVault, input: string, ...args: string[]) => v.json(['add', ...args, '-', '--yes'], { input });
const refusal = async (v: TestVault, input: string, ...args: string[]) =>
  (await v.refuses(['add', ...args, '-', '--yes'], { input })).message;
const item = (question: string, more = {}) => ({ type: 'true_false', question, answer: true, ...more });

describe('add to a section', () => {
  it('only previews, and keeps two additions pending side by side', async () => {
    const v = one();
    const first = await v.json(['add', 'a', '--section', 'Aha', 'One\nline more']);
    await v.json(['add', 'a', '--section', 'Aha', 'Two\nlines more']);
    expect(v.read('kb/a.md')).toBe(node('a'));
    await v.ok(['apply', first.proposal]);
    expect(v.read('kb/a.md')).toContain('## Aha\n- One\n  line more\n\n## Cards');
  });

  it('replaces, cites, and demotes headings outside code', async () => {
    const v = one();
    await add(
      v,
      '## Summary\nNew.\n\n## Cards\n```\n## x\n```',
      'a',
      '--section',
      'summary',
      '--replace',
      '--source',
      'b.md 3',
    );
    expect(v.read('kb/a.md')).toContain('## Summary\nNew.\n\n### Cards\n```\n## x\n```\n\n## Cards\n');
    expect((await v.json(['show', 'a'])).sources).toEqual(['b.md 3']);
  });

  it.each(['```js\nx', '<!-- open', '%%\nopen', '$$\nx', 'Cards\n---'])(
    'refuses %j, which would break out',
    async (text) => {
      expect(await refusal(one(), text, 'a', '--section', 'Summary')).toMatch(/never closed|not stay inside/);
    },
  );

  it('makes an item of each term, and refuses a line that is none', async () => {
    const v = one();
    await add(v, 'x :: ex\ny :: why', 'a', '--section', 'Terms');
    expect(v.read('kb/a.md')).toContain('## Terms\n- x :: ex\n- y :: why\n');
    expect(await refusal(v, 'z :: zed\nno term', 'a', '--section', 'Terms')).toContain('"no term"');
  });

  it('names the section that a typo meant', async () => {
    expect((await add(one(), 'x', 'a', '--section', 'Sumary')).warnings[0]).toContain('Did you mean Summary?');
  });
});

describe('add cards', () => {
  it('spaces them, leaves out repeats and adds the deck tag once', async () => {
    const v = vault({ 'kb/a.md': node('a', { tags: ['mine'] }) });
    const { warnings } = await add(v, 'P::1\nQuestion a-1::other\nQ::2\n\nLong\n?\nanswer', 'a', '--cards');
    await add(v, JSON.stringify([{ front: 'R', back: 'x\ny' }]), 'a', '--cards');
    expect(warnings).toEqual([expect.stringContaining('Question a-1')]);
    expect(v.read('kb/a.md')).toContain('key-a-1\n\nP::1\n\nQ::2\n\nLong\n?\nanswer\n\nR\n?\nx\ny\n');
    expect(v.read('kb/a.md')).toContain('tags: [mine, flashcards]');
  });

  it.each([
    ['P::1\n\nQ::', 'Line 3'],
    ['P::1\n\nJust words', '"Just words"'],
    ['[{"front":"P","back":"1"},{"front":"Q"}]', 'Card 2'],
  ])('refuses %j with its place', async (text, place) => {
    expect(await refusal(one(), text, 'a', '--cards')).toContain(place);
  });

  it('never replaces them', async () => {
    expect(await refusal(one(), 'P::1', 'a', '--section', 'cards', '--replace')).toContain('--replace');
  });
});

describe('add to a bank', () => {
  const old = JSON.stringify(item('Old?', { id: 1, node: 'a' }));
  it.each([
    ['b.json', `[\r\n\t${old}`, '\r\n]\r\n// the [end]\r\n'],
    ['b.json', `[${old},`, ']'],
    ['b.yaml', `# mine\n  - ${old}`, ''],
    ['b.yml', `[${old}`, ']\n'],
  ])('keeps the bytes of %s', async (name, head, tail) => {
    const v = vault({ 'kb/a.md': node('a'), [`problems/bank/${name}`]: head + tail });
    const { warnings } = await add(v, JSON.stringify([item('Old?'), item('New: $x$\n[[a]]?')]), 'a', '--bank', 'b');
    const text = v.read(`problems/bank/${name}`);
    expect([text.startsWith(head), text.endsWith(tail), text.includes('ai_generated')]).toEqual([true, true, false]);
    expect(warnings).toHaveLength(1);
    expect((await v.json(['list'])).nodes[0].bank).toBe(2);
  });

  it('marks as AI-written only what states no source', async () => {
    const v = one();
    await add(v, JSON.stringify([item('P?'), item('Q?', { source: 'teacher' })]), '--bank', 'b', '--ai');
    expect(v.read('problems/bank/b.yaml').match(/source: \w+/g)).toEqual(['source: ai_generated', 'source: teacher']);
  });

  it('refuses what lint would, and a taken id', async () => {
    const v = vault({ 'kb/a.md': node('a'), 'problems/bank/b.json': `[${old}]` });
    expect(await refusal(v, JSON.stringify([item('P?'), item('Q?', { node: 'x' })]), '--bank', 'b')).toContain(
      'Item 2',
    );
    expect(await refusal(v, JSON.stringify(item('P?', { id: 1 })), '--bank', 'b')).toContain('taken');
  });
});

describe('add to a sheet', () => {
  it('makes it, then appends', async () => {
    const v = one();
    await add(v, '# One', '--sheet', 'w1');
    await add(v, 'Two', '--sheet', 'w1.md');
    expect(v.read('problems/w1.md')).toBe('# One\n\nTwo\n');
  });

  it.each(['attempts/x', 'problems/Attempts/x', 'attempts\\x', '../kb/x', 'a:b', 'nul'])(
    'refuses the name %s',
    async (name) => {
      expect(await refusal(one(), 'x', '--sheet', name)).toMatch(/leaves alone|cannot name/);
    },
  );
});
