import { counted } from '../core/counted.ts';
import type { Finding, Level } from '../core/finding.ts';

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
