import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nodeAt, SEEDED, TODAY } from '../core/sample-nodes.ts';
import { elements, shown, viewsOf } from './rendered.ts';

const titled = (title, place = 'a') => viewsOf([nodeAt(place, { next_review: TODAY }, { title })]);
const textOf = (units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 12 });

test.each([
  'P(A|B) on (0, 1]',
  'Vec<T> and Map<K, V>',
  'A* and B*',
  '__init__ or snake_case',
  '[[nested]] ![x](y)',
  '线性映射（核）',
  'C# #tag 100%% a==b==c ~~x~~',
  'From $5 to $10',
  'Ends in \\',
  'One ` tick',
])('the title %s shows as typed', (title) => {
  const { index, today } = titled(title);
  for (const math of [false, true]) {
    expect(elements(index, 'link', { math }).map(shown)).toEqual([title]);
    expect(elements(today, 'strong', { math }).map(shown)).toEqual([title]);
  }
});

test.each([
  ['$P(A|B)$', 'P(A\\vert B)'],
  ['$\\|x\\|$', '\\Vert x\\Vert'],
  ['$[0,1)$', '\\lbrack 0,1)'],
  ['$\\sqrt[3]{x_1}$', '\\sqrt[3]{x_1}'],
  ['$a<b^*$', 'a\\lt b^\\ast'],
])('the formula %s stays the same formula', (title, formula) => {
  expect(elements(titled(title).index, 'inlineMath', { math: true }).map(shown)).toEqual([formula]);
});

test('code in a title stays code, unless a pipe would cut its cell', () => {
  const { index } = titled('`Box<T>` or `a || b`');
  expect(elements(index, 'inlineCode').map(shown)).toEqual(['Box<T>']);
  expect(elements(index, 'link').map(shown)).toEqual(['Box<T> or a || b']);
});

test('any title and file name give one row of seven cells and one link to the file', () => {
  const title = textOf([...'a1 |[]()<>*_`$\\#%!&~=核', '$$', '<!--', '-->']);
  const name = textOf([...'a1 |[]()<>*_`$\\#%?:^"核😀', '&amp;', '%20']);
  fc.assert(
    fc.property(title, name, fc.boolean(), (title, name, math) => {
      const { index, today } = titled(title, `x${name}`);
      expect(elements(index, 'tableRow', { math }).map(({ children }) => children.length)).toEqual([7, 7]);
      for (const view of [index, today]) {
        const files = elements(view, 'link', { math }).map(({ url }) => new URL(url, 'file:///kb/').pathname);
        // Today names a due topic twice: in the day's account, and in its list.
        expect(files.map(decodeURIComponent)).toEqual(Array(view === today ? 2 : 1).fill(`/kb/x${name}.md`));
      }
    }),
    { ...SEEDED, numRuns: 60 },
  );
});
