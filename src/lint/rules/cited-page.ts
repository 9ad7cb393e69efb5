import { counted } from '../../core/counted.ts';
import { citationReader } from '../../core/model/citation.ts';
import { atBankItem, atField } from '../locate.ts';
import type { Report, Rule, ScannedVault } from '../rule.ts';

const ONE_PAGE =
  '%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj\n' +
  '3 0 obj <</Type/Page/Parent 2 0 R>> endobj\ntrailer <</Root 1 0 R>>\n';

export const citedPage: Rule = {
  id: 'cited-page',
  level: 'WARN',
  reason:
    'A citation names a page that its PDF or its slides do not have. Pages count from the first of the file, whatever ' +
    "is printed on them. This checks a topic's `sources`, links that end in `#page=`, and the pages of bank items.",
  bad: [
    { 'sources/week-1.pdf': ONE_PAGE, 'kb/heaps.md': '---\nsources: [week-1.pdf p. 12]\n---\n' },
    { 'sources/week-1.pdf': ONE_PAGE, 'kb/heaps.md': 'See [[week-1.pdf#page=2]].\n' },
  ],
  good: [{ 'sources/week-1.pdf': ONE_PAGE, 'kb/heaps.md': '---\nsources: [week-1.pdf p. 1]\n---\n' }],
  check,
};

/** Other files have no pages that every program agrees on. */
const HAS_PAGES = /^sources\/.*\.(?:pdf|pp[ts]x|pptm)$/i;

function check({ files, scans, banks, pagesOf }: ScannedVault): Report[] {
  const sources = files.filter((path) => path.startsWith('sources/'));
  if (!sources.some((path) => HAS_PAGES.test(path))) return [];
  const read = citationReader(sources);
  const reports: Report[] = [];
  const look = (path: string | null | undefined, pages: readonly number[], at: (message: string) => Report): void => {
    const count = path && pages.length > 0 && HAS_PAGES.test(path) ? pagesOf(path) : null;
    const page = pages.find((number) => count !== null && (number < 1 || number > count));
    if (count === null || page === undefined) return;
    reports.push(
      at(`page ${page} is cited, but ${path} has ${counted(count, 'page')}; expected its place in the file`),
    );
  };
  for (const { node, links } of scans) {
    for (const citation of node.fields.sources) {
      const { paths, pages } = read(citation);
      look(paths[0], pages, (message) => atField(node, 'sources', message));
    }
    for (const { path, page, line } of links)
      look(path, page === null ? [] : [page], (message) => ({ path: node.path, line, message }));
  }
  for (const question of banks.questions) {
    for (const side of ['source', 'answer_source'] as const) {
      const [file, pages = []] = [question.bank?.[`${side}_file`], question.bank?.[`${side}_pages`]];
      const cited = file === undefined || pages.length === 0 ? null : read(`${file}#page=1`);
      if (cited?.pages.length)
        look(cited.paths[0], pages, (message) => atBankItem(banks, question, `${side}_pages`, message));
    }
  }
  return reports;
}
