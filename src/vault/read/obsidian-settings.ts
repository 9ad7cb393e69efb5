import * as z from 'zod/mini';
import { PLUGIN_SETTINGS } from '../../markdown/cards/syntax.ts';
import { parseJson } from '../disk.ts';
import { readText } from './files.ts';

const plugin = z.object({ settings: z.object({ convertFoldersToDecks: z.boolean() }) });

/** Whether the Spaced Repetition plugin reads every note in a folder, tagged or not. */
export function foldersAreDecks(root: string): boolean {
  return plugin.safeParse(jsonAt(root, PLUGIN_SETTINGS)).data?.settings.convertFoldersToDecks ?? false;
}

/** Those of Obsidian's Templates and of the Templater plugin. */
export function templateFolders(root: string): string[] {
  const templater = jsonAt(root, '.obsidian/plugins/templater-obsidian/data.json');
  return [
    z.object({ folder: z.string() }).safeParse(jsonAt(root, '.obsidian/templates.json')).data?.folder,
    z.object({ templates_folder: z.string() }).safeParse(templater).data?.templates_folder,
  ].flatMap((folder) => folder ?? []);
}

function jsonAt(root: string, path: string): unknown {
  return parseJson(readText(root, path)?.trim() ?? '');
}
