import * as z from 'zod/mini';
import { preview } from '../../actions/edit/decide.ts';
import { exportInsideWith } from '../../actions/exchange/export.ts';
import { importWith } from '../../actions/exchange/import.ts';
import { EXPORT_TO_DISK } from '../../disk/export-file.ts';
import { openSource } from '../../disk/import-source.ts';
import { type Tool, tool } from '../tool.ts';
import { count, proposing, text, textOrNull, texts } from './outputs.ts';

const skipped = z
  .array(z.object({ where: text, why: text }))
  .check(z.describe('What was not carried over. Tell the learner.'));

export const EXCHANGE_TOOLS: readonly Tool[] = [
  tool({
    name: 'import',
    title: 'Propose an import',
    description:
      "Reads a deck or folder that the learner names: Anki, Markdown notes, a table or list, Moodle XML, Aiken, GIFT, flash, an exam workspace or CodeSensei. It adds what the vault lacks, and updates what the source has mended. It only previews: show the preview, and call `apply` after the learner's yes.",
    effect: 'adds',
    action: importWith(openSource),
    output: z.extend(proposing, {
      format: text,
      nodes: count,
      cards: count,
      bank: count,
      media: count,
      reviews: count,
      known: count,
      updated: count,
      skipped,
    }),
  }),
  tool({
    name: 'preview',
    title: 'Show a proposal again',
    description: 'Gives the preview of a pending proposal. With `full` it shows every file, and so the answers.',
    effect: 'reads',
    beforeVault: 'decides',
    action: preview,
    output: z.object({ proposal: text, preview: text }),
  }),
  tool({
    name: 'export',
    title: 'Export cards, answers or the graph',
    description:
      'Exports for Anki, a spreadsheet or Obsidian. Give `out`, a new file in the vault: without it the reply holds the whole text, with the answers. `apkg` takes media, schedule and history to Anki, and needs `out`.',
    effect: 'adds',
    action: exportInsideWith(EXPORT_TO_DISK),
    output: z.object({
      format: text,
      count,
      unit: text,
      file: textOrNull,
      text: textOrNull,
      skipped,
      media: texts,
      advice: text,
      warnings: texts,
    }),
  }),
];
