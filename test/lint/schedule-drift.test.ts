import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { lookUp } from '../../src/actions/look/look-up.ts';
import { deck, folder, node, type TestVault, vault } from '../vault.ts';

const MASTERED = node('a', { status: 'mastered', passes_in_a_row: 4, last_result: '3/3' }, deck('a', 5));
const FAILED = { status: 'reviewing', passes_in_a_row: 0 };

const record = (v: TestVault, result: string, id = 'a') => v.ok(['record', id, '--result', result, '--yes']);
const repairs = async (v: TestVault) => JSON.parse((await v.run(['due', '--json'])).stdout).repairs;
const fix = (v: TestVault) => v.ok(['lint', '--fix', '--yes']);

/** Leaves the evidence as 1.0.0 wrote it. */
function withoutSchedules(v: TestVault) {
  for (const name of fs.readdirSync(v.path('log/evidence'))) {
    const path = `log/evidence/${name}`;
    v.write(path, v.read(path).replace(/,"(?:before|after)":\{[^}]*\}/g, ''));
  }
}

/** One device failed `a`, and the other passed it a day later. `v` has the evidence of both. */
async function diverged() {
  const start = { 'kb/a.md': node('a', { status: 'reviewing', passes_in_a_row: 2, last_result: '3/3' }) };
  const [other, v] = [vault(start), vault(start)];
  await record(other, '0/3');
  v.setDay('2026-03-11');
  await record(v, '3/3');
  fs.cpSync(other.path('log/evidence'), v.path('log/evidence'), { recursive: true });
  return { v, ours: v.read('kb/a.md'), theirs: other.read('kb/a.md') };
}

const conflict = (ours: string, theirs: string) => `<<<<<<< HEAD\n${ours}=======\n${theirs}>>>>>>> laptop\n`;

describe.each([
  ['today', () => {}],
  ['1.0.0', withoutSchedules],
])('with evidence of %s', (_, age) => {
  it('an older buffer is named, and the repair keeps what was typed', async () => {
    const v = vault({ 'kb/a.md': MASTERED });
    await record(v, '0/3');
    age(v);
    v.write('kb/a.md', `${MASTERED}\nTyped meanwhile.\n`);
    const repair = { kind: 'drift', node: 'a', message: 'kb/a.md has lost its result of 2026-03-10.', fixable: true };
    expect(await repairs(v)).toEqual([repair]);
    expect(lookUp(v.context(), { node: 'a' }).repair).toEqual(repair);
    expect(await v.ok(['lint'])).toContain('[schedule-drift]');
    await fix(v);
    expect(await v.json(['show', 'a'])).toMatchObject(FAILED);
    expect(v.read('kb/a.md')).toContain('Typed meanwhile.');
    expect(await repairs(v)).toEqual([]);
    await v.ok(['undo']);
    expect(await repairs(v)).toEqual([repair]);
  });

  it.each([
    [/next_review: .*/, 'next_review: 2026-06-01'],
    [/last_tested: .*/, 'last_tested: 2026-03-08'],
    [/last_studied: .*/, 'last_studied: 2026-03-01'],
  ])('an edit of %s is no drift', async (line, edited) => {
    const v = vault({ 'kb/a.md': MASTERED });
    await record(v, '0/3');
    age(v);
    v.write('kb/a.md', v.read('kb/a.md').replace(line, edited));
    expect(await repairs(v)).toEqual([]);
  });

  it('an undone result is no drift', async () => {
    const v = vault({ 'kb/a.md': MASTERED });
    await record(v, '0/3');
    await v.ok(['undo']);
    age(v);
    expect(await repairs(v)).toEqual([]);
  });

  it.each(['ours', 'theirs', 'markers', 'markers with CRLF'])('a fail and a pass both count, from %s', async (how) => {
    const { v, ours, theirs } = await diverged();
    age(v);
    const marked = conflict(ours, theirs);
    v.write('kb/a.md', { ours, theirs, markers: marked }[how] ?? marked.replaceAll('\n', '\r\n'));
    expect(await repairs(v)).toMatchObject([{ node: 'a', fixable: true }]);
    await fix(v);
    expect(await v.json(['show', 'a'])).toMatchObject({
      status: 'reviewing',
      passes_in_a_row: 1,
      last_tested: '2026-03-11',
    });
    expect(await repairs(v)).toEqual([]);
    v.write('kb/a.md', v.read('kb/a.md').replace(/next_review: [\d-]+/, 'next_review: 2026-06-01'));
    expect(await repairs(v)).toEqual([]);
  });
});

it("leaves a conflict that touches the learner's text or properties", async () => {
  const { v, ours, theirs } = await diverged();
  for (const edited of [`${theirs}More.\n`, theirs.replace('kind: concept', 'kind: fact')]) {
    v.write('kb/a.md', conflict(ours, edited));
    await v.run(['lint', '--fix', '--yes']);
    expect(v.read('kb/a.md')).toBe(conflict(ours, edited));
  }
});

it('mends a value that a merge garbled, but not a typing slip', async () => {
  const { v, ours } = await diverged();
  v.write('kb/a.md', ours.replace('status: mastered', 'status: mastlearning'));
  await fix(v);
  expect(await v.json(['show', 'a'])).toMatchObject({ status: 'reviewing', passes_in_a_row: 1 });
  const alone = vault({ 'kb/a.md': MASTERED });
  await record(alone, '0/3');
  alone.write('kb/a.md', alone.read('kb/a.md').replace(/next_review: .*/, 'next_review: soon'));
  expect(await repairs(alone)).toEqual([]);
});

it('finish offers a result again that the note has lost', async () => {
  const v = vault({ 'kb/a.md': MASTERED });
  await v.ok(['proctor', 'start', 'a', '--no-fresh']);
  while (!(await v.json(['proctor', 'next'])).done) await v.ok(['proctor', 'skip']);
  await v.ok(['proctor', 'finish', '--yes']);
  expect(await v.ok(['proctor', 'finish'])).toContain('already written');
  v.write('kb/a.md', MASTERED);
  expect(await v.ok(['proctor', 'finish', '--yes'])).not.toContain('already written');
  expect(await v.json(['show', 'a'])).toMatchObject(FAILED);
  expect(await v.ok(['proctor', 'finish'])).toContain('already written');
});

it("in an adopted vault, leaves the learner's own status alone", async () => {
  const v = folder();
  const note = `---\nstatus: draft\ntags: [flashcards]\n---\n${deck('a', 3)}\n`;
  v.write('Cells.md', note);
  await v.ok(['init', '--adopt', '--yes']);
  await record(v, '3/3', 'Cells');
  const tested = v.read('Cells.md');
  const merged = tested.replace(/(?:^lstack_.*\n)+/m, (ours) => conflict('lstack_status: learning\n', ours));
  for (const lost of [note, merged]) {
    v.write('Cells.md', lost);
    expect(await repairs(v)).toMatchObject([{ node: 'Cells', fixable: true }]);
    await fix(v);
    expect(v.read('Cells.md').split('\n').sort()).toEqual(tested.split('\n').sort());
  }
});
