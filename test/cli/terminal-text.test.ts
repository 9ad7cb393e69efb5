import { PassThrough } from 'node:stream';
import colors from 'picocolors';
import { expect, test } from 'vitest';
import { Interrupted } from '../../src/cli/terminal/keyboard.ts';
import { renderMarkdown } from '../../src/cli/terminal/markdown.ts';
import { TerminalKeyboard } from '../../src/cli/terminal/terminal-keyboard.ts';

const render = (text: string, width = 80) => renderMarkdown(text, width, colors.createColors(false));

test.each([
  ['$\\Theta(n\\log_2 n) \\le n^2$', 'Θ(n log₂ n) ≤ n²'],
  ['$\\frac{n(n+1)}{2}$ and $\\frac{1}{2}n$', '(n(n+1))/2 and (1/2)n'],
  ['$n^{\\log_b a}$, $\\sqrt{n}$, $2^{n-1}$', 'n^(log_b a), √n, 2ⁿ⁻¹'],
  ['$\\{x \\in \\mathbb{R}\\}$ $\\hat{x}$', '{x ∈ R} \\hat{x}'],
  ['$$\nx \\ge 1\n$$', '    x ≥ 1'],
  ['**Not** $5 and $10, nor 2**3 + 4**5', 'Not $5 and $10, nor 2**3 + 4**5'],
  ['`$a$ **b**`', '`$a$ **b**`'],
  ['```py\nif a:\n\tb = "$x$"\n```', '    if a:\n        b = "$x$"'],
  ['a\x1b[2Jb\x07', 'a\\u001b[2Jb\\u0007'],
])('%j reads as %j', (markdown, shown) => {
  expect(render(markdown)).toBe(shown);
});

test('prose wraps to the width, under the text of its option', () => {
  expect(render('  A. one two three four five six seven', 26)).toBe('  A. one two three four\n     five six seven');
});

function typing(keys: string) {
  const input = new PassThrough();
  input.write(keys);
  return new TerminalKeyboard(input, new PassThrough());
}

test('a line can be edited, and keys typed ahead reach the next prompt', async () => {
  const keyboard = typing('hepx\x7f\x1b[Da\rx３');
  expect(await keyboard.line('> ')).toBe('heap');
  expect(await keyboard.key(['3'])).toBe('3');
});

test('pasted lines are one answer', async () => {
  expect(await typing('\x1b[200~if a:\r  b\x1b[201~\r').line('> ')).toBe('if a:\n  b');
});

test.each(['half\x03', '\x04'])('%j interrupts a line and a key', async (keys) => {
  await expect(typing(keys).line('> ')).rejects.toThrow(Interrupted);
  await expect(typing(keys).key(['y'])).rejects.toThrow(Interrupted);
});
