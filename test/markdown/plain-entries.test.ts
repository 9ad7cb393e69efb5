import fc from 'fast-check';
import { expect, it } from 'vitest';
import { plainEntries, scannedEntries, termsOf } from '../../src/markdown/body/entries.ts';

const bits = [
  'a',
  'é',
  '中',
  ' ',
  ' :: ',
  '::',
  ':::',
  '**',
  '\t',
  '\u00a0',
  '\u3000',
  '#',
  '>',
  '-',
  '1.',
  '`',
  '$',
  '%%',
  ' ^x',
  '\\',
  '[[',
  ']]',
  'http://x',
];
const words = fc.array(fc.constantFrom(...bits), { maxLength: 4 }).map((parts) => parts.join(''));
const line = fc.tuple(fc.constantFrom('- a', '- a', '- 中', '- ', '', '  '), words).map((parts) => parts.join(''));

it('a plain list gives the entries and terms that the scanner gives', () => {
  let plain = 0;
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), (lines) => {
      const text = `${lines.join('\n')}\n`;
      const [body, stretch] = [
        { text, bodyStart: 0 },
        { start: 0, end: text.length, line: 1 },
      ];
      const entries = plainEntries(body, stretch);
      if (entries === null) return;
      plain++;
      expect(entries).toEqual(scannedEntries(body, stretch));
      const terms = (end: string) => termsOf({ text: `## Terms\n${text}${end}`, bodyStart: 0 });
      expect(terms('')).toEqual(terms('\n### Needs the scanner\n'));
    }),
    { numRuns: 3000 },
  );
  expect(plain).toBeGreaterThan(100);
});
