import { citationReader } from '../../core/model/citation.ts';
import { basename } from '../../core/model/paths.ts';
import type { Report, Rule, ScannedVault } from '../rule.ts';

export const uncitedSource: Rule = {
  id: 'uncited-source',
  level: 'WARN',
  reason:
    'A file in `sources/` that no topic cites may be material that you have not covered. A topic cites it by a link, ' +
    "or by an entry of `sources` that holds the file's name, or begins with that name less its extension, or with " +
    'the name of its folder. A bank item cites its `source_file` and `answer_source_file`. A README, folders of attachments and the figures of a bank are not sources.',
  bad: [{ 'sources/week-1.md': '# Week 1\n', 'kb/heaps.md': '---\nsources: [week-10.md]\n---\n' }],
  good: [
    { 'sources/Week 1.md': '# Week 1\n', 'kb/heaps.md': '---\nsources: [week 1 slide 12]\n---\n' },
    { 'sources/week-1.md': '# Week 1\n', 'kb/heaps.md': 'From [[week-1]].\n' },
    {
      'sources/sheet-1.md': '# Sheet 1\n',
      'problems/bank/heaps.yaml':
        '- {id: q1, type: true_false, question: Is a heap sorted?, answer: false, source_file: sheet-1.md}\n',
    },
  ],
  check,
};

const NO_SOURCE = /^sources\/readme(\.\w+)?$|\/(_?attachments|assets|images|img|media)\/|[._](files|assets)\//i;

function check({ files, scans, banks }: ScannedVault): Report[] {
  const sources = files.filter((path) => path.startsWith('sources/') && !NO_SOURCE.test(path));
  if (sources.length === 0) return [];
  const cited = new Set<string | null>();
  const citations = new Set<string>();
  for (const { node, links } of scans) {
    // In an adopted vault, a note in sources/ can be a topic itself.
    cited.add(node.path);
    for (const { path } of links) cited.add(path);
    for (const citation of node.fields.sources) citations.add(citation);
  }
  for (const { bank } of banks.questions) {
    for (const { path } of bank?.assets ?? []) cited.add(path);
    citations.add(bank?.source_file ?? '').add(bank?.answer_source_file ?? '');
  }
  const read = citationReader(sources);
  for (const citation of citations) for (const path of read(citation).paths) cited.add(path);
  return sources
    .filter((path) => !cited.has(path))
    .map((path) => ({
      path,
      line: 1,
      message: `no topic cites this source; expected "${basename(path)}" among the sources of some topic`,
    }));
}
