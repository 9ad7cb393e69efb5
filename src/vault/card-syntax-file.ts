import { type CardSyntax, DEFAULT_CARD_SYNTAX, PLUGIN_SETTINGS, readCardSyntax } from '../markdown/card-syntax.ts';
import { readText } from './read.ts';

/** The separators that the learner chose in Obsidian's Spaced Repetition plugin, else its defaults. */
export function openCardSyntax(root: string): CardSyntax {
  const json = readText(root, PLUGIN_SETTINGS);
  return json === null ? DEFAULT_CARD_SYNTAX : readCardSyntax(json);
}
