import { extname, relative, sep } from 'node:path';
import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import type { Skipped } from '../../core/model/finding.ts';
import type { Node } from '../../core/model/node.ts';
import type { Export, ExportSource } from '../../export/format.ts';
import { EXPORTS } from '../../export/formats.ts';
import { linkResolver } from '../../markdown/body/resolve-link.ts';
import { readHistory } from '../../vault/evidence/history.ts';
import { withIdsToday } from '../../vault/evidence/identity.ts';
import { Guard } from '../../vault/guard.ts';
import { bankWarnings } from '../../vault/read/banks.ts';
import { ankiNotesOf } from '../../vault/read/import-records.ts';
import { obsidianRootOf } from '../../vault/read/import-source.ts';
import { allFiles } from '../../vault/read/lint-input.ts';
import { firstError } from '../../vault/read/node-file.ts';
import { openVault, type Vault } from '../../vault/read/open.ts';
import { openQuestions } from '../../vault/read/questions.ts';
import { foldersOpenToExport, writeExport } from '../../vault/write/export-file.ts';
import { action, nodeInput } from '../action.ts';

export interface ExportReply {
  format: string;
  count: number;
  unit: string;
  /** The absolute path that was written, or null. */
  file: string | null;
  /** The export itself, unless it was written. */
  text: string | null;
  skipped: Skipped[];
  /** Paths in the vault, to copy into Anki's media folder. */
  media: string[];
  advice: string;
  warnings: string[];
}

const NAMES = EXPORTS.map(({ name }) => name);

export const exportVault = action(
  z.strictObject({
    node: z.optional(nodeInput).check(z.describe('Only this topic and its descendants.')),
    format: z.optional(z.enum(NAMES)).check(z.describe('By default, what the extension of `out` says.')),
    out: z
      .optional(z.string().check(z.minLength(1, 'name a file.')))
      .check(z.describe('The file to write, from the top of the vault. Without it the reply holds the text.')),
    force: z.optional(z.boolean()).check(z.describe('Replace the file. Only when the learner has agreed.')),
    note_types: z
      .optional(
        z
          .string()
          .check(z.regex(/^[^,]*,[^,]*,[^,]*$/, 'name three, as in "Einfach,Einfach (beide Richtungen),Lückentext".')),
      )
      .check(
        z.describe('For an Anki in another language: its names for Basic, the reversed Basic and Cloze, with commas.'),
      ),
  }),
  (context, { node, format, out, force = false, note_types }): ExportReply => {
    const { name, unit, advice, write } = chosen(format, out);
    const vault = openVault(context);
    const branch = node === undefined ? null : vault.tree.find(node);
    const warnings: string[] = [];
    const noteTypes = note_types?.split(',').map((type) => type.trim()) ?? [];
    const { text, count, skipped = [], media = [] } = write({ ...sourceOf(vault, branch, warnings), noteTypes });
    const file = out === undefined ? null : writeExport(vault.root, out, text, force);
    const unreadable = vault.tree.unreadable
      .filter(({ path }) => branch === null || path.startsWith(branch.path.replace(/\.md$/i, '/')))
      .map(firstError)
      .map(({ path, line, message }) => ({ where: `${path}:${line}`, why: message }));
    const left = [...unreadable, ...skipped];
    return {
      format: name,
      count,
      unit,
      file,
      text: file === null ? text : null,
      skipped: left,
      media,
      advice,
      warnings,
    };
  },
);

function chosen(format: string | undefined, out = ''): Export {
  const extension = extname(out).toLowerCase();
  const found = EXPORTS.find(({ name, extensions }) => (format ? name === format : extensions.includes(extension)));
  if (found) return found;
  const endings = EXPORTS.flatMap(({ extensions }) => extensions).join(', ');
  const ways = `Give --format ${NAMES.join('|')}, or an --out that ends in one of ${endings}.`;
  throw new LstackError('usage', `${out === '' ? 'No format is named' : `The name ${out} tells no format`}. ${ways}`);
}

function sourceOf(vault: Vault, branch: Node | null, warnings: string[]): Omit<ExportSource, 'noteTypes'> {
  const { root, tree, settings, cardSyntax } = vault;
  let resolve: ExportSource['follow'] | undefined;
  return {
    tree,
    branch,
    nodes: branch === null ? tree.nodes : tree.branch(branch),
    settings,
    syntax: cardSyntax,
    bank() {
      const bank = vault.banks();
      warnings.push(...bankWarnings(bank));
      return bank.questions;
    },
    ankiNotes: () => ankiNotesOf(root),
    obsidianFolder() {
      const path = relative(obsidianRootOf(root) ?? root, root).replaceAll(sep, '/');
      return path && `${path}/`;
    },
    questions: () => openQuestions(vault),
    history() {
      const history = readHistory(root);
      warnings.push(...history.warnings);
      return {
        ...history,
        answers: withIdsToday(vault, history.answers),
        imported: withIdsToday(vault, history.imported),
      };
    },
    follow(target, from) {
      resolve ??= linkResolver(allFiles(vault), vault.settings.layout.viewPaths);
      return resolve(target, from);
    },
  };
}

/** For an agent. An export has no preview, so this one stays in the vault and replaces nothing. */
export const exportInside = action(z.omit(exportVault.input, { force: true }), (context, input): ExportReply => {
  if (input.out !== undefined) new Guard(context.root, [], foldersOpenToExport(context.root)).locate(input.out);
  return exportVault(context, input);
});
