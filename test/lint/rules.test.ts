import { describe, expect, test } from 'vitest';
import { RULES } from '../../src/lint/rules.ts';
import { exampleVault, findingsIn } from './examples.ts';

describe.each(RULES)('$id', ({ id, level, bad, good, fix }) => {
  test.each(bad)('reports bad example %$ at its level, saying what was expected', async (example) => {
    const findings = await findingsIn(exampleVault(example), id);
    expect(findings).not.toEqual([]);
    for (const finding of findings) {
      expect(finding).toMatchObject({ level, message: expect.stringMatching(/expected|did you mean/i) });
      expect(finding.line).toBeGreaterThanOrEqual(1);
    }
  });

  test.each(good)('finds nothing, and no error of any rule, in good example %$', async (example) => {
    const findings = await findingsIn(exampleVault(example));
    expect(findings.filter((finding) => finding.rule === id || finding.level === 'ERROR')).toEqual([]);
  });

  if (fix) {
    test('--fix mends its last bad example', async () => {
      const v = exampleVault(bad.at(-1) ?? {});
      await v.ok(['lint', '--fix', '--yes']);
      expect(await findingsIn(v, id)).toEqual([]);
    });
  }
});

test('every rule has an id of its own, a bad example and a good one', () => {
  expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
  expect(RULES.filter(({ bad, good }) => bad.length === 0 || good.length === 0)).toEqual([]);
});

test('every finding names a documented rule', async () => {
  const named = new Set<string>();
  for (const example of RULES.flatMap(({ bad }) => bad)) {
    for (const { rule } of await findingsIn(exampleVault(example))) named.add(rule);
  }
  expect([...named].sort()).toEqual(RULES.map(({ id }) => id).sort());
});
