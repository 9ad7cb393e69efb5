import * as z from 'zod/mini';
import { previewOf } from '../../changes/preview.ts';
import type { Write } from '../../changes/proposal.ts';
import { commandLine } from '../../core/command-line.ts';
import { LstackError } from '../../core/errors.ts';
import { isOlder, VERSION } from '../../core/version.ts';
import { installedFiles, isTaken } from '../../vault/install/installed.ts';
import { type InstallFiles, LIB_FOLDER, openInstallFiles, runsFrom } from '../../vault/install/package.ts';
import { readText } from '../../vault/read/files.ts';
import { openVaultAfresh } from '../../vault/read/open.ts';
import { withLock } from '../../vault/write/lock.ts';
import { action, yesInput } from '../action.ts';
import { conversionsOf, encodingInput } from '../edit/convert.ts';
import { type Proposing, proposeDraft } from '../edit/propose.ts';
import { hasLayout } from './adopt.ts';
import { deletionsOf, linesToAdd, summarised, writesFor } from './install-files.ts';
import { planSkills, readManifest, skillsNamed } from './install-skills.ts';

const OWN_COPY =
  "This is the vault's own copy of lstack, which downloads nothing. For a newer version, install that one and " +
  'run its upgrade command in this folder.';

interface Upgrading extends Proposing {
  /** Null when the vault does not say. */
  from: string | null;
  to: string;
  /** The folders of the skills that stay as they are. */
  kept: string[];
  backups: { skill: string; backup: string }[];
}

export const upgrade = action(
  z.strictObject({
    skills: z
      .optional(z.enum(['keep', 'replace']))
      .check(z.describe('What becomes of a skill that was or may have been edited. A replaced one is backed up.')),
    encoding: encodingInput,
    yes: yesInput,
  }),
  (context, { skills: choice, encoding, yes }): Upgrading =>
    withLock(context.root, () => {
      const { root } = context;
      const vault = openVaultAfresh(context);
      const from = readText(root, '.lstack/VERSION')?.trim() || null;
      if (from !== null && isOlder(VERSION, from)) {
        const problem = `This vault has lstack ${from}, and this copy is the older ${VERSION}`;
        throw new LstackError('refused', `${problem}. Use \`node .lstack/lstack.mjs\`, or install a newer lstack.`);
      }
      const shipped = openInstallFiles();
      const isOwnCopy = runsFrom(root);
      // The original tool kept no record of its skills, and they would not work with this program.
      const isOriginal = readManifest(root) === null && (from === null || isOlder(from, '1.0.0'));
      const replacesAll = choice === undefined ? isOriginal : choice === 'replace';
      const skills = planSkills(root, shipped, replacesAll ? 'all' : 'unedited');
      const program = [...writesFor(root, shipped.program), ...(isOwnCopy ? [] : staleChunks(root, shipped))];
      const writes = [...program, ...skills.writes];
      const versions = from === VERSION ? `lstack ${VERSION}` : `lstack ${from ?? '(no version)'} → ${VERSION}`;
      const changes = [...summarised('.lstack', program, [`The program: ${versions}.`]), ...skills.changes];
      const parts = [
        ...(writes.length === 0 ? [] : [{ key: 'program', writes, changes, events: [] }]),
        ...conversionsOf(vault, encoding),
      ];
      const summary = [
        parts.length === 0 ? `Nothing to change: the vault has lstack ${VERSION}.` : previewOf({ parts }),
        ...aboutSkills(skills, choice === undefined),
        ...(isTaken(root, 'AGENTS.md') || hasLayout(root)
          ? []
          : ["There is no AGENTS.md. `lstack init` adds the tutor's."]),
        ...linesToAdd(root),
        ...(isOwnCopy ? [OWN_COPY] : []),
      ].join('\n\n');
      const refresh = commandLine(
        'upgrade',
        [],
        [
          ...(choice === undefined ? [] : ['--skills', choice]),
          ...(encoding === undefined ? [] : ['--encoding', encoding]),
        ],
      );
      const proposing = proposeDraft(vault, { parts, summary, refresh }, yes === true);
      return { ...proposing, from, to: VERSION, kept: [...skills.kept, ...skills.linked], backups: skills.backups };
    }),
);

function staleChunks(root: string, { program }: InstallFiles): Write[] {
  return deletionsOf(installedFiles(root, LIB_FOLDER), `${LIB_FOLDER}/`, (name) =>
    program.has(`${LIB_FOLDER}/${name}`),
  );
}

function aboutSkills({ kept, linked, backups }: ReturnType<typeof planSkills>, unasked: boolean): string[] {
  const lines: string[] = [];
  if (backups.length > 0) {
    const names = skillsNamed(backups.map(({ skill }) => skill));
    lines.push(`Replaced, with the old text saved in .lstack/backup/: ${names}.`);
    if (unasked)
      lines.push('Nothing records whether you edited those. To leave them instead, upgrade with `--skills keep`.');
  }
  if (kept.length > 0) {
    const way = '`lstack upgrade --skills replace` replaces them, with a backup';
    lines.push(`Kept, as they are not as lstack wrote them: ${skillsNamed(kept)}. ${way}.`);
  }
  if (linked.length > 0) lines.push(`Left alone, as they are links: ${skillsNamed(linked)}.`);
  return lines;
}
