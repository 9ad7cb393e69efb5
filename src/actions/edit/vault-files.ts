import { createFile, replaceFile } from '../../changes/file-change.ts';
import type { Assignment } from '../../changes/node/assignment.ts';
import type { Part } from '../../changes/proposal.ts';
import { assignSettings } from '../../changes/settings-change.ts';
import { LstackError } from '../../core/errors.ts';
import { SETTINGS_FILE } from '../../core/model/settings.ts';
import { decodeOrRefuse } from '../../markdown/encoding.ts';
import { lineEnd } from '../../markdown/lines.ts';
import type { Store } from '../../vault/store.ts';

const MISSION_FILE = 'MISSION.md';

export function settingsParts(store: Store, assignments: readonly Assignment[]): Part[] {
  return assignments.length === 0 ? [] : rewritten(store, SETTINGS_FILE, (text) => assignSettings(text, assignments));
}

export function missionParts(store: Store, mission: string | undefined): Part[] {
  if (mission === undefined) return [];
  if (mission.trim() === '') throw new LstackError('usage', `The mission is empty. Give the text of ${MISSION_FILE}.`);
  return rewritten(store, MISSION_FILE, (text) => `${mission.trim()}\n`.replace(/\r\n?|\n/g, lineEnd(text)));
}

/** The part that creates or rewrites a file. An empty list if `edit` changes nothing. */
export function rewritten(store: Store, path: string, edit: (text: string) => string): Part[] {
  const bytes = store.read(path);
  if (bytes === null) return [createFile(path, edit(''))];
  const text = decodeOrRefuse(path, bytes);
  const edited = edit(text);
  return edited === text ? [] : [replaceFile(path, bytes, edited)];
}
