import { renameText } from '../renamed-notes.ts';
import type { Example, Rule } from '../rule.ts';

function example(path: string): Example {
  const studied = {
    v: 1,
    type: 'applied',
    id: 'e1',
    at: '2026-03-09T12:00:00.000Z',
    day: '2026-03-09',
    apply: 'a1',
    node: 'heaps',
    what: 'study',
    on: '2026-03-09',
  };
  return {
    [path]: '---\nstatus: learning\nlast_studied: 2026-03-09\nsessions: [2026-03-09]\n---\n',
    'log/evidence/a1.jsonl': `${JSON.stringify(studied)}\n`,
  };
}

export const renamedNote: Rule = {
  id: 'renamed-note',
  level: 'WARN',
  advisory: true,
  reason:
    'Renaming or moving a note in an editor parts it from its history, bank items, children and dependents. It is ' +
    'recognised by its old `id`, by holding at least half of the cards that were asked under the old name, or, if ' +
    'none was asked, by the days in its `sessions`. If several notes fit equally well, none is chosen.',
  bad: [example('kb/binary-heaps.md')],
  good: [example('kb/heaps.md')],
  check: ({ renamed: { sure, unsure } }) => [
    ...sure
      .filter(({ node }) => !node.problems.some(({ rule }) => rule === 'id-mismatch'))
      .map((note) => ({
        path: note.node.path,
        line: 1,
        message: `${renameText(note)}; expected all that belongs to it to follow, which \`lstack lint --fix\` proposes`,
      })),
    ...unsure.flatMap(({ from, nodes }) =>
      nodes.map(({ path }) => ({
        path,
        line: 1,
        message: `this is one of ${nodes.length} notes that fit the history of "${from}"; expected one, so give the right one its old name back and rename it with \`lstack move\``,
      })),
    ),
  ],
  fix: { does: 'brings its history, bank items, children, dependents and links along' },
};
