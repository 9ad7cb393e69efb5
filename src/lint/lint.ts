import type { Finding, Problem } from '../core/finding.ts';
import type { LintInput, ScannedVault } from './rule.ts';
import { RULES } from './rules.ts';
import { scanVault } from './scan.ts';

const ADVISORY = new Set(RULES.filter((rule) => rule.advisory).map((rule) => rule.id));

/** Errors come last, beside the count, where a long list does not scroll them away. */
const LEVEL_ORDER = { INFO: 0, WARN: 1, ERROR: 2 };

/** Sorted by level, path and line. */
export function lint(input: LintInput): Finding[] {
  const vault = scanVault(input);
  const checked = RULES.flatMap(({ id, level, check }) =>
    (check?.(vault) ?? []).map(({ path, line, message }): Finding => ({ level, rule: id, path, line, message })),
  );
  return foundByReaders(vault).concat(input.banks.findings, checked).sort(inReadingOrder);
}

export function fails(findings: readonly Finding[], strict: boolean): boolean {
  return findings.some(({ level, rule }) => level === 'ERROR' || (strict && level === 'WARN' && !ADVISORY.has(rule)));
}

function foundByReaders({ settingsProblems, tree, scans }: ScannedVault): Finding[] {
  const findings: Finding[] = [];
  const add = (path: string, problems: readonly Problem[]): void => {
    for (const { level, rule, line, message } of problems) findings.push({ level, rule, path, line, message });
  };
  add('lstack.yaml', settingsProblems);
  for (const { path, problems } of tree.unreadable) add(path, problems);
  for (const { node, cardProblems } of scans) {
    add(node.path, node.problems);
    add(node.path, cardProblems);
  }
  return findings;
}

function inReadingOrder(a: Finding, b: Finding): number {
  if (a.level !== b.level) return LEVEL_ORDER[a.level] - LEVEL_ORDER[b.level];
  if (a.path !== b.path) return a.path < b.path ? -1 : 1;
  return a.line - b.line;
}
