import type { Rule } from '../rule.ts';

export const generatedName: Rule = {
  id: 'generated-name',
  level: 'ERROR',
  reason:
    '`build` never overwrites a file that lacks its `GENERATED` first line. While your own file has the name of a ' +
    'view, under `kb/` or `progress/`, that view is not written.',
  bad: [{ 'kb/graph.md': '# Graphs\n' }, { 'progress/mistakes.md': '# My mistakes\n' }],
  good: [{ 'kb/graphs.md': '# Graphs\n' }, { 'progress/my-mistakes.md': '# My mistakes\n' }],
  check: ({ ownFilesAtGeneratedNames }) =>
    ownFilesAtGeneratedNames.map((path) => ({
      path,
      line: 1,
      message: 'your own file has the name of a generated view; expected another name, so rename it',
    })),
};
