import { counted } from '../core/counted.ts';
import type { Finding, Level, Problem } from '../core/model/finding.ts';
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
    (check?.(vault) ?? []).map(
      ({ path, line, message, doubt }): Finding => ({ level, rule: id, path, line, message, ...(doubt && { doubt }) }),
    ),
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

const NOUNS: Record<Level, string> = { ERROR: 'error', WARN: 'warning', INFO: 'note' };
const GITHUB_COMMANDS: Record<Level, string> = { ERROR: 'error', WARN: 'warning', INFO: 'notice' };

/** One line a finding, then the count, with no final line end. `paint` may colour a level's name. */
export function formatText(findings: readonly Finding[], paint: (level: Level) => string = String): string {
  const lines = findings.map(
    ({ level, path, line, message, rule }) => `${paint(level)} ${oneLine(path)}:${line}: ${oneLine(message)} [${rule}]`,
  );
  return [...lines, count(findings)].join('\n');
}

/** Workflow commands, which GitHub Actions shows on the lines that they name; then the count. */
export function formatGithub(findings: readonly Finding[]): string {
  const lines = findings.map(({ level, path, line, message, rule }) => {
    const file = escapeGithub(path).replaceAll(':', '%3A').replaceAll(',', '%2C');
    return `::${GITHUB_COMMANDS[level]} file=${file},line=${line},title=${rule}::${escapeGithub(message)}`;
  });
  return [...lines, count(findings)].join('\n');
}

function count(findings: readonly Finding[]): string {
  const byLevel = Object.entries(NOUNS).flatMap(([level, noun]) => {
    const n = findings.filter((finding) => finding.level === level).length;
    return n === 0 ? [] : [counted(n, noun)];
  });
  return findings.length === 0 ? '0 findings' : `${counted(findings.length, 'finding')}: ${byLevel.join(', ')}`;
}

/** Messages quote the learner's text, which must neither start a line nor steer the terminal. */
function oneLine(text: string): string {
  return text.replace(/[^ -~\xa0-\u2027\u202a-\uffff]+/g, ' ');
}

function escapeGithub(text: string): string {
  return text.replaceAll('%', '%25').replaceAll('\r', '%0D').replaceAll('\n', '%0A');
}
