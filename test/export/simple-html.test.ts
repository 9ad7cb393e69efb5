import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsedHtml, simpleHtml } from '../../src/export/formats/anki-html.ts';

test('everyday cards need no parser', () => {
  expect(simpleHtml('The **left** side: "a-b" [...]\n`x = 1`, *so*')).toBe(
    'The <strong>left</strong> side: "a-b" [...]<br><code>x = 1</code>, <em>so</em>',
  );
});

test('whatever is written without the parser is what the parser gives', () => {
  const words = [
    'a',
    'b c',
    ' ',
    ' ',
    '1',
    '猫',
    '**a**',
    '*b c*',
    '`x_y`',
    '\ufdd21\ufdd3',
    '- ',
    '\n- ',
    'www',
    'http',
  ];
  const unit = fc.constantFrom(...words, ...words, ...'\n*_`[]()!.:-+=#>"\'/^{}$%\u00A0');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 8 }), (markdown) => {
      const html = simpleHtml(markdown);
      fc.pre(html !== null);
      expect(html).toBe(parsedHtml(markdown, String, String));
    }),
    { numRuns: 1000 },
  );
});
