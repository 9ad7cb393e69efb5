import { wrapAnsi } from 'fast-wrap-ansi';
import type { Paint } from '../paint.ts';
import { printable } from '../printable.ts';
import { plainMath } from './math.ts';

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const LEAD = /^\s*(?:[-*+] |\d+[.)] |[A-Z]\. |> )?/;
/** Code, display math, math (but not "$5 and $10"), bold (but not `2**3`), and an escaped mark. */
const INLINE =
  /``(.{1,500}?)``|`([^`]+)`|\$\$([^$]+)\$\$|\$(?!\s)([^$]+)(?<![\s\\])\$(?!\d)|(?<![\w)*])\*\*(?!\s)([^*]+)(?<!\s)\*\*|\\([$*`])/g;
const NARROWEST = 20;

/** Markdown for a terminal. Line breaks stay where they are, and code is never wrapped or restyled. */
export function renderMarkdown(markdown: string, width: number, paint: Paint): string {
  const shown: string[] = [];
  let fence: string | null = null;
  let inMath = false;
  for (const line of printable(markdown).split('\n')) {
    const mark = FENCE.exec(line)?.[1];
    if (fence !== null) {
      if (mark?.startsWith(fence) && line.trim() === mark) fence = null;
      else shown.push(`    ${paint.cyan(line.replaceAll('\t', '    '))}`);
    } else if (mark !== undefined) fence = mark;
    else if (line.trim() === '$$') inMath = !inMath;
    else if (inMath) shown.push(wrap(`    ${plainMath(line)}`, width));
    else if (/^#{1,6} /.test(line)) shown.push(paint.bold(wrap(inline(line.replace(/^#+ /, ''), paint), width)));
    else shown.push(wrap(inline(line, paint), width));
  }
  return shown.join('\n');
}

/** One line, with the rest of a list item or an option hanging under its text. */
export function wrap(line: string, width: number): string {
  const lead = LEAD.exec(line)?.[0] ?? '';
  const wrapped = wrapAnsi(line.slice(lead.length), Math.max(NARROWEST, width - lead.length), { hard: true });
  return lead + wrapped.replaceAll('\n', `\n${' '.repeat(lead.length)}`);
}

function inline(text: string, paint: Paint): string {
  return text.replace(INLINE, (all: string, ...groups: (string | undefined)[]) => {
    const [longCode, code = longCode, display, math = display, bold, escaped] = groups;
    if (code !== undefined) return paint.isColorSupported ? paint.cyan(code) : all;
    if (math !== undefined) return plainMath(math);
    // Bold holds no star, so this goes one level deep at most.
    return bold === undefined ? (escaped ?? all) : paint.bold(inline(bold, paint));
  });
}
