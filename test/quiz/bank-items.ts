import { node, type TestVault, vault } from '../vault.ts';

export const BANK = 'problems/bank/items.json';

export function item(id: string | number, more: Record<string, unknown> = {}) {
  return { id, node: 'a', type: 'true_false', question: `Is ${id} so?`, answer: true, ...more };
}

/** Node `a`, which has no cards, and a bank written one field a line. */
export function withBank(items: unknown[], files: Record<string, string> = {}) {
  return vault({ 'kb/a.md': node('a', {}, ''), [BANK]: JSON.stringify(items, null, 1), ...files });
}

export async function idsOf(v: TestVault, id = 'a') {
  return (await v.json(['show', id])).bank.map((one: { id: string }) => one.id.split('#')[1]);
}

/** Each as `line: message`. */
export async function reported(v: TestVault, rule = 'bank-item') {
  const { findings } = JSON.parse((await v.run(['lint', '--json'])).stdout);
  return findings
    .filter((finding: { rule: string }) => finding.rule === rule)
    .map(({ line, message }: { line: number; message: string }) => `${line}: ${message}`);
}
