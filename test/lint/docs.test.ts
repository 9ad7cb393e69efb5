import fs from 'node:fs';
import { expect, test } from 'vitest';
import { formatText } from '../../src/lint/lint.ts';
import type { Example, Rule } from '../../src/lint/rule.ts';
import { RULES } from '../../src/lint/rules.ts';
import { node, vault } from '../vault.ts';
import { exampleVault, findingsIn } from './examples.ts';

const OPENING = fs.readFileSync(new URL('docs-opening.md', import.meta.url), 'utf8');

function block(text: string) {
  const fence = text.includes('```') ? '````' : '```';
  // Indented, or git would take the example of a merge conflict for a real one.
  return `${fence}text\n${text.replace(/^(?=[<=>]{7})/gm, ' ')}\n${fence}`;
}

function listing(example: Example) {
  return Object.entries(example)
    .map(([path, text]) => `── ${path}\n${text.replaceAll('\0', '␀').trimEnd()}`)
    .join('\n');
}

async function entry({ id, level, reason, advisory, fix, bad, good }: Rule) {
  const parts = [`### ${id}`, `${level}${advisory ? ', but passes `--strict`' : ''}. ${reason}`];
  if (fix) parts.push(`\`--fix\` ${fix.does}.`);
  parts.push('Reported:');
  for (const example of bad) {
    const printed = formatText(await findingsIn(exampleVault(example), id));
    parts.push(block(`${listing(example)}\n\n$ lstack lint\n${printed.slice(0, printed.lastIndexOf('\n'))}`));
  }
  return [...parts, 'Fine:', ...good.map((example) => block(listing(example)))].join('\n\n');
}

test('docs/reference/lint-rules.md is what the rules say of themselves (update it with -u)', async () => {
  const rows = ['ERROR', 'WARN', 'INFO'].map((level) => {
    const links = RULES.filter((rule) => rule.level === level).map(({ id }) => `[${id}](#${id})`);
    return `| ${level} | ${links.join(', ')} |`;
  });
  const parts = [OPENING.trimEnd(), ['| Level | Rules |', '|---|---|', ...rows].join('\n')];
  for (const rule of RULES) parts.push(await entry(rule));
  await expect(`${parts.join('\n\n')}\n`).toMatchFileSnapshot('../../docs/reference/lint-rules.md');
});

test('the commands on the page, those of its CI job too, pass on a sound vault', async () => {
  const v = vault({ 'kb/a.md': node('a') });
  await v.ok(['build']);
  const commands = [...OPENING.matchAll(/^\| `lstack ([^`]+)`|run: node \.lstack\/lstack\.mjs (.+)/gm)];
  expect(commands).toHaveLength(7);
  for (const [, inTable, inJob] of commands) await v.ok((inTable ?? inJob ?? '').split(' '));
});
