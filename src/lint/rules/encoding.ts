import type { Rule } from '../rule.ts';

export const encoding: Rule = {
  id: 'encoding',
  level: 'ERROR',
  reason:
    'A note or a bank must be UTF-8, or UTF-16 with a byte order mark. Any other file is left out and never written to. ' +
    '`--fix` proposes converting it to UTF-8 and shows some of its words; if they are garbled, name the right ' +
    'encoding with `--encoding`. A file that holds a NUL is not text: it is damaged, binary, or UTF-16 without its ' +
    'mark, which `--encoding utf-16le` converts.',
  bad: [{ 'kb/heaps.md': '#\0 \0H\0e\0a\0p\0s\0' }],
  good: [{ 'kb/heaps.md': '# Größe\n' }],
};
