import type { Finding } from '../../src/core/model/finding.ts';
import type { Example } from '../../src/lint/rule.ts';
import { folder, type TestVault } from '../vault.ts';

/** Only the example's own files, and the settings file that makes a folder a vault. */
export function exampleVault(example: Example) {
  const v = folder();
  for (const [path, text] of Object.entries({ 'lstack.yaml': 'title: Example\n', ...example })) v.write(path, text);
  return v;
}

export async function findingsIn(v: TestVault, rule?: string): Promise<Finding[]> {
  const { findings } = JSON.parse((await v.run(['lint', '--json'])).stdout);
  return findings.filter((finding: Finding) => rule === undefined || finding.rule === rule);
}
