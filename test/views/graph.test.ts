import { expect, test } from 'vitest';
import { nodeAt } from '../core/sample-nodes.ts';
import { viewsOf } from './rendered.ts';

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const chain = (folder, count) =>
  many(count, (i) => nodeAt(`${folder}/${folder}-${i}`, { prereqs: i > 0 ? [`${folder}-${i - 1}`] : [] }));

function diagramsOf(nodes) {
  return Array.from(viewsOf(nodes).graph.matchAll(/^```mermaid\n(.*?)^```$/gms), ([, text]) => {
    const boxes = Array.from(text.matchAll(/^ +(n\d+)\["([^"\n]+)"\]:::(\w+)$/gm));
    const labels = new Map(boxes.map(([, id, label]) => [id, label]));
    return {
      text,
      own: boxes.filter((box) => box[3] !== 'elsewhere').map((box) => box[2]),
      edges: Array.from(text.matchAll(/(\w+) --> (\w+)/g), ([, from, to]) => `${labels.get(from)}>${labels.get(to)}`),
    };
  });
}

test('ids that are Mermaid keywords appear only in labels, and arrows lead from the prerequisite', () => {
  const nodes = [nodeAt('end', { status: 'mastered' }), nodeAt('end/graph-theory', { prereqs: ['end', 'ghost'] })];
  const [{ text, edges }] = diagramsOf(nodes);
  expect(edges).toEqual(['end>graph-theory']);
  expect(text).toContain('n1["end"]:::mastered');
});

test.each(['say "hi"', '`code` first', '1. Vec<T>', '$$x$$ #1; 100%%', 'Wind direction TB', '核 (ker)'])(
  'the label %s holds no syntax and reads the same',
  (title) => {
    const [label] = diagramsOf([nodeAt('a', {}, { title })])[0].own;
    expect(label).not.toMatch(/["`<$%]|^\d+\.|direction\s/);
    expect(label.replace(/#(\d+);/g, (_, code) => String.fromCharCode(code))).toBe(title);
  },
);

test('500 edges stay one diagram, and 501 split by branch', () => {
  const branches = (last) => [nodeAt('a'), ...chain('a', 251), nodeAt('b'), ...chain('b', last)];
  expect(diagramsOf(branches(251)).map(({ edges }) => edges.length)).toEqual([500]);
  expect(diagramsOf(branches(252)).map(({ edges }) => edges.length)).toEqual([250, 251]);
});

test.each([
  ['one huge branch', [nodeAt('a'), ...chain('a', 1300)]],
  ['a flat vault with long titles', many(900, (i) => nodeAt(`${'long '.repeat(18)}${i}`))],
  ['a node that needs 700 others', [...chain('a', 700), nodeAt('z', { prereqs: many(700, (i) => `a-${i}`) })]],
])('%s is split within the limits, and loses no node or edge', (_, nodes) => {
  const diagrams = diagramsOf(nodes);
  for (const { text, edges } of diagrams) {
    expect(text.length).toBeLessThanOrEqual(50_000);
    expect(edges.length).toBeLessThanOrEqual(500);
  }
  expect(new Set(diagrams.flatMap(({ own }) => own))).toEqual(new Set(nodes.map(({ id }) => id)));
  const expected = nodes.flatMap(({ id, fields }) => fields.prereqs.map((need) => `${need}>${id}`));
  expect(diagrams.flatMap(({ edges }) => edges).sort()).toEqual(expected.sort());
});
