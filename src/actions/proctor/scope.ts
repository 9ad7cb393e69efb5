import * as z from 'zod/mini';
import {
  readSourceTypes,
  SCOPE_PREFERENCE,
  type SourceTypes,
  savedScope,
  scopeValue,
} from '../../quiz/styles/exam/scope.ts';
import { logEvents } from '../../vault/evidence/file.ts';
import { readTotals } from '../../vault/evidence/totals.ts';
import { openSettings } from '../../vault/read/settings.ts';
import { action } from '../action.ts';

export interface SavedScope {
  /** Empty when exams take every source type. */
  saved_scope: SourceTypes;
  next_step: string;
}

/** Tells the standing scope of exams, or saves another. It starts no quiz, and leaves an open one as it is. */
export const scope = action(
  z.strictObject({
    source_type: z.optional(z.array(z.string())).check(z.describe('The source types to save; all clears the scope.')),
  }),
  (context, { source_type = [] }): SavedScope => {
    const at = openSettings(context);
    if (source_type.length === 0) {
      const next_step = 'Change it with `proctor scope <types>`, or clear it with `proctor scope all`.';
      return { saved_scope: savedScope(readTotals(at.store).totals), next_step };
    }
    const types = readSourceTypes(source_type);
    const preference = { type: 'preference', name: SCOPE_PREFERENCE, value: scopeValue(types) };
    logEvents(at, [preference]);
    return { saved_scope: types, next_step: 'Say that it is saved, and holds from the next exam on.' };
  },
);
