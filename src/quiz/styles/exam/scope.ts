import { SOURCE_TYPES } from '../../../core/model/question-kinds.ts';
import type { Language } from '../../../core/model/settings.ts';
import { refusal } from '../../../locales/refusals.ts';
import type { RawTotals } from '../../../progress/totals.ts';
import type { Material, Request } from '../style.ts';

export const SCOPE_PREFERENCE = 'exam_scope';
const EVERY_TYPE = 'all';
const KNOWN = new Set<string>([EVERY_TYPE, ...SOURCE_TYPES]);

/** Source types, in a fixed order. An empty list restricts nothing. */
export type SourceTypes = readonly string[];

export interface Scope {
  used: SourceTypes;
  /** The saved scope before this quiz. */
  saved: SourceTypes;
  state: 'none' | 'once' | 'standing' | 'override' | 'saved';
}

export function scopeOf({ source_type, save_scope }: Request, { totals, settings }: Material): Scope {
  const saved = savedScope(totals);
  const used = source_type === undefined ? saved : readSourceTypes(source_type, settings.language);
  if (save_scope) return { used, saved, state: 'saved' };
  if (saved.length === 0) return { used, saved, state: used.length === 0 ? 'none' : 'once' };
  return { used, saved, state: scopeValue(used) === scopeValue(saved) ? 'standing' : 'override' };
}

export function savedScope({ preferences }: RawTotals): SourceTypes {
  return preferences.get(SCOPE_PREFERENCE)?.split(',').filter(Boolean) ?? [];
}

/** A scope as the saved preference holds it. */
export function scopeValue(types: SourceTypes): string | null {
  return types.length === 0 ? null : types.join(',');
}

/** A scope as the command line takes it. */
export function scopeWords(types: SourceTypes): string[] {
  return types.length === 0 ? [EVERY_TYPE] : [...types];
}

export function typeName(written: string): string {
  return written.trim().toLowerCase().replace(/[ -]/g, '_');
}

/** Each entry may itself be a list with commas. */
export function readSourceTypes(written: readonly string[], language: Language = 'en'): SourceTypes {
  const names = written.flatMap((entry) => entry.split(/[,，、]/)).map(typeName);
  const named = names.filter(Boolean);
  const unknown = named.length === 0 ? '' : named.find((name) => !KNOWN.has(name));
  if (unknown !== undefined) {
    throw refusal(language, (w) => w.noSourceType(JSON.stringify(unknown), SOURCE_TYPES.join(', '), EVERY_TYPE), {
      code: 'usage',
    });
  }
  return named.includes(EVERY_TYPE) ? [] : SOURCE_TYPES.filter((type) => named.includes(type));
}
