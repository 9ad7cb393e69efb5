import * as z from 'zod/mini';
import type { FileChange, Write } from '../../changes/proposal.ts';
import { toLatin1, toUtf8 } from '../../core/bytes.ts';
import { hashOf } from '../../core/digest.ts';
import { parseJson } from '../../core/json.ts';
import type { Files, InstallFiles } from '../../vault/install/installed.ts';
import { installedFiles, isLinked } from '../../vault/install/installed.ts';
import { readText } from '../../vault/read/files.ts';
import type { Store } from '../../vault/store.ts';
import { deletionsOf, summarised, writesFor } from './install-files.ts';

/** Between them, these reach Claude Code, Codex, Cursor, Gemini CLI and Copilot. */
const AGENT_FOLDERS = ['.agents/skills', '.claude/skills'];
/** The fingerprint of each skill's folder as lstack wrote it, which is how an edit is told from an old version. */
const MANIFEST = '.lstack/skills.json';
const BACKUPS = '.lstack/backup';
/** The original tool's name for `tone`. That tool wrote no manifest, so nothing else says that the skill is its own. */
const ORIGINAL_ONLY = ['voice'];
const NO_FILES: Files = new Map();

/** Which skills that are already there get replaced: none, those that lstack wrote and nobody edited, or all. */
type Replacing = 'none' | 'unedited' | 'all';

interface SkillPlan {
  writes: Write[];
  changes: FileChange[];
  /** Folders that stay as they are: those that differ from lstack's, and links. */
  kept: string[];
  linked: string[];
  backups: { skill: string; backup: string }[];
}

export function readManifest(store: Store): Record<string, string> | null {
  const text = readText(store, MANIFEST);
  return text === null ? null : (z.record(z.string(), z.string()).safeParse(parseJson(text)).data ?? {});
}

/**
 * A skill is replaced whole or not at all, and one that may hold the learner's words is backed up first.
 * A skill that lstack no longer ships is replaced by nothing.
 */
export function planSkills(store: Store, { skills }: InstallFiles, replacing: Replacing): SkillPlan {
  const manifest = new Map(Object.entries(readManifest(store) ?? {}));
  const unrecorded = replacing === 'all' && manifest.size === 0 ? ORIGINAL_ONLY : [];
  const names = new Set([...skills.keys(), ...[...manifest.keys()].flatMap(skillNameIn), ...unrecorded]);
  const plan: Omit<SkillPlan, 'changes'> = { writes: [], kept: [], linked: [], backups: [] };
  const written = new Set<string>();
  for (const name of names) {
    const ours = skills.get(name) ?? NO_FILES;
    for (const skill of AGENT_FOLDERS.map((folder) => `${folder}/${name}`)) {
      if (isLinked(store, skill)) {
        plan.linked.push(skill);
        continue;
      }
      const theirs = installedFiles(store, skill);
      const found = fingerprint(theirs);
      if (found !== fingerprint(ours)) {
        const isEdited = theirs.size > 0 && found !== manifest.get(skill);
        if (theirs.size > 0 && (replacing === 'none' || (isEdited && replacing !== 'all'))) {
          plan.kept.push(skill);
          continue;
        }
        if (isEdited) backUp(store, plan, skill, `${BACKUPS}/${name}-${found.slice(0, 8)}`, theirs);
        plan.writes.push(...writesFor(store, ours, `${skill}/`));
        plan.writes.push(...deletionsOf(theirs, `${skill}/`, (file) => ours.has(file)));
        written.add(name);
      }
      if (ours.size > 0) manifest.set(skill, fingerprint(ours));
      else manifest.delete(skill);
    }
  }
  if (manifest.size > 0 || plan.kept.length > 0) plan.writes.push(...manifestWrites(store, manifest, replacing));
  const named = [...written].map((name) => (skills.has(name) ? name : `${name} (removed)`)).join(', ');
  const notes = [named === '' ? 'The record of the skills.' : `Skills, here and in .claude/skills: ${named}.`];
  return { ...plan, changes: summarised(named === '' ? MANIFEST : '.agents/skills', plan.writes, notes) };
}

/** Such as "quiz, hint (in .claude/skills/)", since most skills are in both folders. */
export function skillsNamed(folders: readonly string[]): string {
  const names = [...new Set(folders.flatMap(skillNameIn))];
  const placed = names.map((name) => {
    const [first, second] = AGENT_FOLDERS.filter((folder) => folders.includes(`${folder}/${name}`));
    return second === undefined ? `${name} (in ${first}/)` : name;
  });
  return placed.join(', ');
}

function manifestWrites(store: Store, manifest: Map<string, string>, replacing: Replacing): Write[] {
  const text = `${JSON.stringify(Object.fromEntries([...manifest].sort()), null, 2)}\n`;
  const writes = writesFor(store, new Map([[MANIFEST, toUtf8(text)]]));
  return replacing === 'none' ? writes.filter(({ before }) => before === null) : writes;
}

function backUp(store: Store, plan: Omit<SkillPlan, 'changes'>, skill: string, backup: string, files: Files): void {
  if (!plan.backups.some((done) => done.backup === backup)) plan.writes.push(...writesFor(store, files, `${backup}/`));
  plan.backups.push({ skill, backup });
}

export function skillNameIn(folder: string): string[] {
  return /^\.(?:agents|claude)\/skills\/([\w-]+)$/.exec(folder)?.slice(1) ?? [];
}

/** Git may change the line ends on Windows, which is no edit. */
function fingerprint(files: Files): string {
  const lines = [...files].map(([path, bytes]) => `${path} ${hashOf(toLatin1(bytes).replaceAll('\r\n', '\n'))}`);
  return hashOf(lines.sort().join('\n'));
}
