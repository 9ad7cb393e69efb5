import { parseDocument, visit } from 'yaml';
import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import { SETTINGS_FILE } from '../../core/model/settings.ts';
import { newestNote } from '../../vault/read/log-notes.ts';
import { inspectSettings } from '../../vault/read/settings.ts';
import { readMaterial } from '../../vault/read/study-material.ts';
import { action } from '../action.ts';
import { statusOf } from '../proctor/steps.ts';
import { due } from './due.ts';

/** How many nodes of each queue list are given. The queue's `totals` have the full counts. */
const NODES_LISTED = 5;

function withoutComments(yaml: string): string {
  const document = parseDocument(yaml);
  if (document.errors.length > 0) return yaml;
  const bare = { comment: null, commentBefore: null, spaceBefore: false };
  visit(document, { Node: (_, node) => void Object.assign(node, bare) });
  return Object.assign(document, bare).toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** All that a tutor needs before its first word. */
export const briefing = action(z.strictObject({}), (context) => {
  const textAt = (path: string): string | null => {
    const material = readMaterial(context.store, path);
    return material !== null && 'text' in material ? material.text : null;
  };
  const warnings = new Set<string>();
  // The tutor needs the text of broken settings to mend them, so an error becomes a warning and the briefing goes on.
  const unlessBroken = <Reply>(read: () => Reply): Reply | null => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof LstackError)) throw error;
      warnings.add(error.message);
      return null;
    }
  };
  const note = newestNote(context.store);
  const quiz = unlessBroken(() => statusOf(context));
  const queue = unlessBroken(() => due(context, { limit: NODES_LISTED }));
  const settings = textAt(SETTINGS_FILE);
  return {
    today: inspectSettings(context).today,
    vault: context.store.fullPath(''),
    settings: settings === null || warnings.size > 0 ? settings : withoutComments(settings),
    mission: textAt('MISSION.md'),
    newest_log: note === null ? null : { path: note, text: textAt(note) },
    open_quiz: quiz === null || ['none', 'finished', 'abandoned'].includes(quiz.phase) ? null : quiz,
    queue,
    warnings: [...warnings],
  };
});
