import { inlineText } from './inline-text.ts';

const OPENING = /^(?:`{3,}(?=[^`]*$)|~{3,}|\$\$(?=\s*$))/;
/** What would begin a list, a rule, a heading or another quote. */
const BLOCK_MARK = /^(\d{1,9}(?=[.)](?:\s|$))|(?=[-+>=]))/;

/**
 * Several lines of someone's text as a block quote, which nothing in them can leave: even a fence that is never closed
 * ends with it. Fenced code and formulas keep their meaning, and the rest shows as typed.
 */
export function quotedText(text: string): string {
  const lines = text.trimEnd().split(/\r\n?|\n/);
  const isBareCode = lines.some((line) => /^\s+\S/.test(line)) && !lines.some((line) => OPENING.test(line));
  return (isBareCode ? fenced(lines) : escaped(lines)).map((line) => (line === '' ? '>' : `> ${line}`)).join('\n');
}

function fenced(lines: readonly string[]): string[] {
  let longest = 2;
  for (const [run] of lines.join('\n').matchAll(/`+/g)) longest = Math.max(longest, run.length);
  const fence = '`'.repeat(longest + 1);
  return [fence, ...lines, fence];
}

function escaped(lines: readonly string[]): string[] {
  let fence: string | null = null;
  const safe = lines.map((line, index) => {
    if (fence !== null) {
      const bare = line.trim();
      if (!bare.startsWith(fence) || bare.replaceAll(fence.charAt(0), '') !== '') return line;
      fence = null;
      return bare;
    }
    fence = OPENING.exec(line)?.[0] ?? null;
    if (fence !== null) return line;
    const words = inlineText(line).replace(BLOCK_MARK, '$1\\');
    return words !== '' && lines[index + 1]?.trim() ? `${words}  ` : words;
  });
  return fence === null ? safe : [...safe, fence];
}
