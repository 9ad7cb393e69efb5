import type { Source } from '../../format.ts';
import { loneJson } from '../../json-file.ts';
import { textIn } from '../../source-files.ts';

export interface Files {
  tree?: string;
  bank?: string;
  profile?: string;
}

const PROFILE_SIGN = /"(?:xp|belt|quiz_history)"\s*:/;

/** A file alone may have been renamed, as an export is, so what it holds decides before its name. */
export function filesOf(source: Source): Files {
  const named = (wanted: string): string | undefined =>
    [wanted, `data/${wanted}`].flatMap((place) => source.files.filter((file) => file.toLowerCase() === place))[0];
  const byName = { tree: named('concept-tree.json'), bank: named('quiz-bank.json'), profile: named('profile.json') };
  if (source.kind === 'folder') {
    // Many programs keep a profile.json, and one among a folder of notes must not hide them.
    const isAlone = byName.tree === undefined && byName.bank === undefined;
    const profile = isAlone && byName.profile !== undefined ? textIn(source, byName.profile) : null;
    return profile === null || PROFILE_SIGN.test(profile) ? byName : {};
  }
  const text = loneJson(source);
  if (!text.startsWith('{')) return byName;
  if (/"categories"\s*:\s*\{/.test(text) && /"concepts"\s*:/.test(text)) return { tree: source.name };
  if (/"quizzes"\s*:\s*\{\s*"[^"]*"\s*:\s*\[/.test(text)) return { bank: source.name };
  return PROFILE_SIGN.test(text) ? { profile: source.name } : byName;
}
