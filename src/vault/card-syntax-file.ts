import { type CardSyntax, DEFAULT_CARD_SYNTAX, readCardSyntax } from '../markdown/card-syntax.ts';
import { readText } from './read.ts';

const PLUGIN_SETTINGS = '.obsidian/plugins/obsidian-spaced-repetition/data.json';

/** The separators that the learner chose in Obsidian's Spaced Repetition plugin, else its defaults. */
export function openCardSyntax(root: string): CardSyntax {
  const json = readText(root, PLUGIN_SETTINGS);
  return json === null ? DEFAULT_CARD_SYNTAX : readCardSyntax(json);
}
