import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import { ownProgressFiles } from '../../vault/read/lint-input.ts';
import { firstError } from '../../vault/read/node-file.ts';
import { openVaultAfresh, type Vault } from '../../vault/read/open.ts';
import { ProgressFiles } from '../../vault/write/progress-files.ts';
import { staleViews, writeViews } from '../../vault/write/view-files.ts';
import { action } from '../action.ts';

interface Built {
  nodes: number;
  written: string[];
  /** The learner's own files, in whose place no view was written. */
  kept: string[];
  unreadable: { path: string; line: number; message: string }[];
  warnings: string[];
}

export const build = action(
  z.strictObject({
    check: z.optional(z.boolean()).check(z.describe('Write nothing, and fail if a view is stale for its own date.')),
  }),
  async (context, { check }): Promise<Built> => {
    if (check) return checked(openVaultAfresh(context));
    // Locked, or a build that began before an apply could overwrite that apply's newer views.
    const { done, quizzes, layout } = context.store.exclusive(() => {
      const vault = openVaultAfresh(context);
      const progress = new ProgressFiles(vault);
      const done = built(vault, progress, writeViews(vault, progress.views()));
      return { done, quizzes: progress.withoutPage(), layout: vault.settings.layout };
    });
    if (quizzes.length === 0) return done;
    // Imported late: notebook pages need the code of every quiz style, and most builds have no such page to write.
    const { writeNotebookPages } = await import('../../vault/write/notebook-file.ts');
    const pages = context.store.exclusive(() => writeNotebookPages(context.store, layout, quizzes));
    return { ...done, written: [...done.written, ...pages] };
  },
);

function checked(vault: Vault): Built {
  const progress = new ProgressFiles(vault);
  const stale = [...staleViews(vault), ...progress.stale()];
  if (stale.length > 0)
    throw new LstackError('stale', `Out of date: ${stale.join(', ')}.`, {
      action: 'build',
      meaning: 'write them anew',
    });
  return built(vault, progress, []);
}

function built(vault: Vault, { whyKept }: ProgressFiles, written: string[]): Built {
  const { tree, ownFilesAtGeneratedNames } = vault;
  const unreadable = tree.unreadable.map(firstError);
  return {
    nodes: tree.nodes.length,
    written,
    kept: [...ownFilesAtGeneratedNames, ...ownProgressFiles(vault)],
    unreadable,
    warnings: whyKept === null ? [] : [whyKept],
  };
}
