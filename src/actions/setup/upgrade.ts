import * as z from 'zod/mini';
import { previewOf } from '../../changes/preview.ts';
import type { Write } from '../../changes/proposal.ts';
import { commandLine } from '../../core/command-line.ts';
import { LstackError } from '../../core/errors.ts';
import { isOlder, VERSION } from '../../core/version.ts';
import type { Context } from '../../vault/context.ts';
import {
  type Installation,
  type InstallFiles,
  installedFiles,
  isTaken,
  LIB_FOLDER,
} from '../../vault/install/installed.ts';
import { readText } from '../../vault/read/files.ts';
import { openVaultAfresh } from '../../vault/read/open.ts';
import type { Store } from '../../vault/store.ts';
import { type Action, action, yesInput } from '../action.ts';
import { conversionsOf, encodingInput } from '../edit/convert.ts';
import { type Proposing, proposeDraft } from '../edit/propose.ts';
import { hasLayout } from './adopt.ts';
import { planGitAttributes } from './git-attributes.ts';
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

const input = z.strictObject({
  skills: z
    .optional(z.enum(['keep', 'replace']))
    .check(z.describe('What becomes of a skill that was or may have been edited. A replaced one is backed up.')),
  encoding: encodingInput,
  yes: yesInput,
});

export function upgradeWith(installation: Installation): Action<typeof input, Upgrading> {
  return action(input, (context, options) => context.store.exclusive(() => upgrade(context, installation, options)));
}

function upgrade(context: Context, installation: Installation, options: z.output<typeof input>): Upgrading {
  const { skills: choice, encoding, yes } = options;
  const { store } = context;
  const vault = openVaultAfresh(context);
  const from = readText(store, '.lstack/VERSION')?.trim() || null;
  if (from !== null && isOlder(VERSION, from)) {
    const problem = `This vault has lstack ${from}, and this copy is the older ${VERSION}`;
    throw new LstackError('refused', `${problem}. Use \`node .lstack/lstack.mjs\`, or install a newer lstack.`);
  }
  const shipped = installation.files();
  const isOwnCopy = installation.runsFrom(store);
  // The original tool kept no record of its skills, and they would not work with this program.
  const isOriginal = readManifest(store) === null && (from === null || isOlder(from, '1.0.0'));
  const replacesAll = choice === undefined ? isOriginal : choice === 'replace';
  const skills = planSkills(store, shipped, replacesAll ? 'all' : 'unedited');
  const program = [...writesFor(store, shipped.program), ...(isOwnCopy ? [] : staleChunks(store, shipped))];
  const writes = [...program, ...skills.writes];
  const versions = from === VERSION ? `lstack ${VERSION}` : `lstack ${from ?? '(no version)'} → ${VERSION}`;
  const changes = [...summarised('.lstack', program, [`The program: ${versions}.`]), ...skills.changes];
  const git = planGitAttributes(store, vault.settings.layout);
  const parts = [
    ...(writes.length === 0 ? [] : [{ key: 'program', writes, changes, events: [] }]),
    ...git.parts,
    ...conversionsOf(vault, encoding),
  ];
  const summary = [
    parts.length === 0 ? `Nothing to change: the vault has lstack ${VERSION}.` : previewOf({ parts }),
    ...aboutSkills(skills, choice === undefined),
    ...(isTaken(store, 'AGENTS.md') || hasLayout(store)
      ? []
      : ["There is no AGENTS.md. `lstack init` adds the tutor's."]),
    ...linesToAdd(store),
    ...git.advice,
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
}

function staleChunks(store: Store, { program }: InstallFiles): Write[] {
  return deletionsOf(installedFiles(store, LIB_FOLDER), `${LIB_FOLDER}/`, (name) =>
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
