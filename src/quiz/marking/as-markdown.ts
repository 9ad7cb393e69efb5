import type { Question } from '../../core/model/question.ts';
import { fenced, longestTicks } from '../../markdown/body/code-fence.ts';

type Type = Question['type'] | undefined;

/** Code that its author has fenced or put in backticks, or a picture of it. */
const MARKED_UP = /^ {0,3}(?:```|~~~)|^!\[/m;
const CODE_SPAN = /^(`+)[^`]+\1$/;
/** What Markdown could take for its own: anywhere, or at the start of a line. */
const SYNTAX = /[\\`$[\]<|*_~{^]|==|%%|&#?\w+;|(?:^|\s)#|^[-+>=]|^\d+[.)](?:\s|$)/;

function isCode(type: Type): boolean {
  return type === 'code' || type === 'code_prediction';
}

/** A key as Markdown. A bank may hold code bare, and Markdown would take its stars and its indentation. */
export function keyAsMarkdown(key: string, type: Type): string {
  if (isCode(type)) return MARKED_UP.test(key) || CODE_SPAN.test(key.trim()) ? key : fenced(key);
  // Each right option of a choice is on a line of its own, which Markdown would run together.
  return key.replace(/\n(?=[A-Z]\. )/g, '\n\n');
}

/** A learner's answer as Markdown that shows every character. Backslashes would not do: `\[i\]` is a formula. */
export function answerAsMarkdown(text: string, type: Type): string {
  if (isCode(type) || /^[ \t]+\S/m.test(text)) return fenced(text);
  return text
    .split(/\r\n?|\n/)
    .map((line) => (SYNTAX.test(line) ? codeSpan(line) : line))
    .join('  \n');
}

function codeSpan(line: string): string {
  const ticks = '`'.repeat(longestTicks(line) + 1);
  return line.includes('`') ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}
