import type { Problem } from '../../core/model/finding.ts';
import type { Row } from './row.ts';
import type { CardSyntax } from './syntax.ts';

export function warning(
  rule: 'broken-card' | 'duplicate-card' | 'packed-cards',
  line: number,
  message: string,
): Problem {
  return { level: 'WARN', rule, line, message };
}

export function brokenCard(line: number, message: string): Problem {
  return warning('broken-card', line, message);
}

export function packedCards(line: number, count: number): Problem {
  const message = `${count} cards touch, which the Spaced Repetition plugin can misread; expected a blank line between cards (lint --fix adds them)`;
  return warning('packed-cards', line, message);
}

export function orphanedSchedule(line: number): Problem {
  return brokenCard(line, 'a schedule comment belongs to no card; expected it directly under its card');
}

export function unclosedFence(line: number): Problem {
  return brokenCard(line, 'a code fence is never closed, so it hides every card below it; expected a closing fence');
}

const QUOTE_MARKS = /^[> \t]+/;
const LIKE_A_SEPARATOR = /^[?？]+$/;
const ANKI_CLOZE = /\{\{c\d+::/;

export function hasAnkiCloze(mask: string): boolean {
  return ANKI_CLOZE.test(mask);
}

/** A warning for a line that is part of no card, but looks as if it was meant to be a card. */
export function nearMiss(row: Row, syntax: CardSyntax): Problem | null {
  const { mask, line } = row;
  const { inline, multiline, multilineBothWays, clozes } = syntax;
  const bare = mask.replace(QUOTE_MARKS, '').trimEnd();
  if (bare === multiline || bare === multilineBothWays) {
    return brokenCard(line, `"${bare}" inside a quote or callout separates nothing; expected it alone on its line`);
  }
  if (LIKE_A_SEPARATOR.test(bare)) {
    return brokenCard(line, `"${bare}" is not a card separator; expected "${multiline}" or "${multilineBothWays}"`);
  }
  if (hasAnkiCloze(mask))
    return brokenCard(line, `an Anki cloze, {{c1::…}}, makes no card; expected ${clozeExample(syntax)}`);
  const colons = ['：：', '::'].find((mark) => mask.includes(mark));
  if (colons) return brokenCard(line, `"${colons}" is not this vault's card separator; expected "${inline}"`);
  const open = clozes.find((pattern) => mask.includes(pattern.open) && /[^= ]/.test(bare))?.open;
  if (open) return brokenCard(line, `"${open}" hides nothing here; expected ${clozeExample(syntax)} within one line`);
  return row.schedule === null ? null : orphanedSchedule(row.lastLine);
}

function clozeExample({ clozes: [first] }: CardSyntax): string {
  return first ? `${first.open}answer${first.close}` : 'a question and an answer';
}
