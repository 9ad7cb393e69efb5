import type { Command } from 'commander';
import type { SourcePages } from '../../actions/look/source.ts';
import { counted } from '../../core/counted.ts';
import { LstackError } from '../../core/errors.ts';
import { examples, GROUPS } from '../options.ts';
import type { Shell } from '../shell.ts';
import { paragraphs, table } from '../text/layout.ts';
import type { Paint } from '../text/paint.ts';

export function addSource(program: Command, shell: Shell): void {
  program
    .command('source')
    .helpGroup(GROUPS.read)
    .description('read or search the course files in sources/: PDF, PPTX, DOCX, HTML and text')
    .argument('[path]', 'the file; without one, they are listed')
    .option('--pages <a-b>', 'only these pages or slides')
    .option('--search <words...>', 'the pages that have these words, best first')
    .option('--limit <n>', 'at most so many hits', Number)
    .addHelpText(
      'after',
      examples({
        'lstack source': 'the files, with their pages and figures',
        'lstack source sources/week-1.pdf --pages 3-5': 'three pages as text',
        'lstack source --search "sift down"': 'where the course speaks of it',
      }),
    )
    .action(
      async (
        path: string | undefined,
        { pages, search, limit }: { pages?: string; search?: string[]; limit?: number },
      ) => {
        const { source, sourceList, sourceSearch } = await import('../../actions/look/source.ts');
        if (pages !== undefined && (path === undefined || search !== undefined)) {
          throw new LstackError('usage', '--pages is for reading one file. Name the file, and leave out --search.');
        }
        if (search !== undefined) {
          const found = await sourceSearch(shell.context(), {
            search: await shell.text(search.join(' ')),
            path,
            limit,
          });
          shell.reply(
            found,
            ({ hits }, paint) =>
              paragraphs(...hits.map((hit) => [`${paint.cyan(hit.path)} p. ${hit.page}`, `  ${hit.snippet}`])) ||
              'No page has those words.',
          );
          shell.warn(found.unreadable.map(({ message }) => message));
        } else if (path === undefined) {
          const found = await sourceList(shell.context(), {});
          shell.reply(found, ({ files }, paint) => {
            const rows = files.map((file) => [
              paint.cyan(file.path),
              counted(file.total_pages, 'page'),
              [
                file.with_figures && `figures on ${file.with_figures}`,
                file.without_text && `no text on ${file.without_text}`,
                file.garbled && `unreadable text on ${file.garbled}`,
              ]
                .filter(Boolean)
                .join('; '),
            ]);
            return paragraphs(table(rows)) || 'There is nothing to read in sources/. Copy your course files there.';
          });
          shell.warn(found.unreadable.map(({ message }) => message));
        } else shell.reply(await source(shell.context(), { path, pages }), pagesText);
      },
    );
}

function pagesText({ path, total_pages, pages, next_pages, outline = [] }: SourcePages, paint: Paint): string {
  const headed = pages.map(({ page, label, figure, garbled, text }) => [
    paint.bold(
      `Page ${page} of ${total_pages}${label ? `, printed as ${label}` : ''}${figure ? ', with a figure' : ''}`,
    ),
    ...(garbled
      ? [paint.dim('Some of its text is missing or wrong here, as a font cannot be read. Look at the page itself.')]
      : []),
    ...(garbled && text === '' ? [] : [text || paint.dim('It has no text.')]),
  ]);
  return paragraphs(
    table(outline.map(({ page, title }) => [paint.dim(`p. ${page}`), title])),
    ...headed,
    next_pages === null ? [] : [`Next: ${paint.bold(paint.command('source', [path], ['--pages', next_pages]))}`],
  );
}
