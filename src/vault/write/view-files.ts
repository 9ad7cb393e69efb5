import { fromUtf8, toUtf8 } from '../../core/bytes.ts';
import { hashOf } from '../../core/digest.ts';
import { LstackError } from '../../core/errors.ts';
import type { Day } from '../../core/model/day.ts';
import { generatedOn, isGenerated } from '../../core/model/file-names.ts';
import { platform } from '../../core/platform.ts';
import { decodeLoosely } from '../../markdown/encoding.ts';
import { type Rendered, renderViews } from '../../views/views.ts';
import { CoverageReader } from '../evidence/coverage.ts';
import { readStruggles } from '../evidence/struggles.ts';
import { readText } from '../read/files.ts';
import type { Vault } from '../read/open.ts';
import { openCourse, openStudyPlan } from '../read/study-plan.ts';
import { writeFile } from './file.ts';
import { saveViewsHash } from './merged-views.ts';

export interface ViewFile {
  path: string;
  text: string;
}

/** Writes the views whose text changed, so that sync tools and git see no needless edits. Returns their paths. */
export function writeViews(vault: Vault, more: readonly ViewFile[] = []): string[] {
  const written: string[] = [];
  let refusal: LstackError | undefined;
  const others = more.map(({ path, text }) => ({ path, bytes: toUtf8(text) }));
  const views = [...viewsOn(vault, vault.today), ...others];
  for (const { path, bytes } of views) {
    const old = vault.store.read(path);
    // Spares decoding a view of megabytes.
    if (old && platform.areSameBytes(old, bytes)) continue;
    const current = old && decodeLoosely(old);
    // Check `isGenerated` again: the learner may have saved their own file here since the vault was opened.
    if (isSame(current, fromUtf8(bytes)) || (current !== null && !isGenerated(current))) continue;
    try {
      writeFile(vault.store, path, bytes, { folders: vault.settings.layout.folders });
      written.push(path);
    } catch (error) {
      // One read-only view must not leave the others out of date.
      if (!(error instanceof LstackError)) throw error;
      refusal ??= error;
    }
  }
  saveViewsHash(vault.store, () => hashOf(toUtf8(views.map(({ bytes }) => hashOf(bytes)).join())));
  if (refusal) throw refusal;
  return written;
}

/** Views that are missing, or unlike what a build on the day that they carry would write. */
export function staleViews(vault: Vault): string[] {
  const byDay = new Map<Day, Rendered[]>();
  return vault.settings.layout.viewPaths.filter((path) => {
    if (vault.ownFilesAtGeneratedNames.includes(path)) return false;
    const current = readText(vault.store, path);
    if (current === null) return true;
    const day = generatedOn(current) ?? vault.today;
    const views = byDay.get(day) ?? viewsOn(vault, day);
    byDay.set(day, views);
    return !views.some((view) => view.path === path && isSame(current, fromUtf8(view.bytes)));
  });
}

function viewsOn(vault: Vault, day: Day): Rendered[] {
  const { tree, settings, ownFilesAtGeneratedNames } = vault;
  const onThatDay = { ...vault, today: day };
  const { queue, account } = openStudyPlan(onThatDay);
  const coverage = new CoverageReader(vault);
  const struggles = readStruggles(vault, queue);
  const views = renderViews({
    tree,
    settings,
    queue,
    account,
    course: openCourse(onThatDay),
    struggles,
    coverageOf: (node) => coverage.ifAnswered(node),
  });
  return views.filter(({ path }) => !ownFilesAtGeneratedNames.includes(path));
}

/** Git on Windows checks a view out with CRLF, which does not make it stale. */
export function isSame(current: string | null, text: string): boolean {
  return current === text || current?.replaceAll('\r\n', '\n') === text;
}
