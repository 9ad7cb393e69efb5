import { platform } from './platform.ts';

/** A command for the learner to paste into a shell, whatever its words hold. `program` is quoted already. */
export function commandLine(
  command: string,
  operands: readonly string[] = [],
  flags: readonly string[] = [],
  program = 'lstack',
): string {
  // A node may be named `-ing`, which would be read as a flag.
  const looksLikeFlag = operands.some((word) => /^-./.test(word));
  const words = looksLikeFlag ? [...flags, '--', ...operands] : [...operands, ...flags];
  return [program, command, ...words.map((word) => quoted(word))].join(' ');
}

export function quoted(word: string, isWindows: boolean = platform.isWindows): string {
  // PowerShell gives a comma, and an `@` at the start, meanings of their own.
  const plainWord = /^(?!@)[\p{L}\p{N}_.:/@+=-]+$/u;
  if (plainWord.test(word)) return word;
  if (isWindows) {
    // cmd knows only double quotes, but inside double quotes PowerShell expands `$` and the backtick.
    if (/[$`]/.test(word)) return `'${word.replaceAll("'", "''")}'`;
    return `"${word.replaceAll('"', '""').replace(/\\$/, '\\\\')}"`;
  }
  // Double quotes are the ones that every shell knows, but these characters stay live inside them.
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}
