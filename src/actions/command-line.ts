const PLAIN_WORD = /^[\p{L}\p{N}_.,:/@+=-]+$/u;

/** A command for the learner to paste into a shell, whatever its words hold. */
export function commandLine(...words: string[]): string {
  return ['lstack', ...words.map(quoted)].join(' ');
}

function quoted(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  // Double quotes are the ones that every shell knows, but these characters stay live inside them.
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}
