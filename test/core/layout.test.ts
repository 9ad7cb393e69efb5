import { expect, test } from 'vitest';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';

const LAYOUTS = {
  default: DEFAULT_LAYOUT,
  tagged: DEFAULT_LAYOUT.with({ tags: ['flashcards'] }),
  adopted: DEFAULT_LAYOUT.with({ folders: ['lstack'], tags: ['flashcards'], home: 'lstack' }),
};

test.each([
  ['default', 'kb/graphs/dijkstra.md', 'dijkstra'],
  ['tagged', 'kb/graphs/dijkstra.md', 'dijkstra'],
  ['tagged', 'Bio/Cells.MD', 'Bio/Cells'],
  ['adopted', 'lstack/Bio/Cells.md', 'Bio/Cells'],
  ['adopted', 'kb/Cafe\u0301.md', 'kb/Café'],
])('under the %s layout, %s has the id %s', (name, path, id) => {
  expect(LAYOUTS[name].idAt(path)).toBe(id);
});

test('the fields of a layout are its settings and nothing else, as they are saved by name', () => {
  expect(Object.keys(LAYOUTS.adopted)).toEqual(['folders', 'tags', 'cards', 'property_prefix', 'home']);
});

test("notes/ is the learner's to study only in an adopted vault", () => {
  expect(Object.values(LAYOUTS).map((layout) => layout.isReserved('notes/a.md'))).toEqual([true, true, false]);
});

test("a branch moves in the learner's folders and in the home alike", () => {
  const area = LAYOUTS.adopted.areaOf('Bio/Bio.md');
  const placeOf = area.placesAfterMove({ id: 'Bio/Bio', path: 'Bio/Bio.md', area }, { id: 'Life', parent: null }, []);
  expect(['Bio/Bio.md', 'Bio/Cells.md', 'lstack/Bio/New.md', 'Biology.md'].map(placeOf)).toEqual([
    'Life/Life.md',
    'Life/Cells.md',
    'lstack/Life/New.md',
    'Biology.md',
  ]);
});
