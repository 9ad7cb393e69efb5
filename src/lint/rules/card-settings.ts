import { PLUGIN_SETTINGS } from '../../markdown/cards/syntax.ts';
import type { Rule } from '../rule.ts';

export const cardSettings: Rule = {
  id: 'card-settings',
  level: 'WARN',
  reason:
    "Cards are read with the separators that you chose in Obsidian's Spaced Repetition plugin. If its settings " +
    'file is damaged the defaults are used, and cards with other separators are not seen.',
  bad: [{ [PLUGIN_SETTINGS]: '{"settings": {"singleLineCardSeparator": ";;",}}\n' }],
  good: [{ [PLUGIN_SETTINGS]: '{"settings": {"singleLineCardSeparator": ";;"}}\n' }],
  check({ cardSyntax }) {
    const message =
      "the file is not JSON, so the default separators are used; expected the plugin's settings, so save them again in Obsidian";
    return cardSyntax.guessed ? [{ path: PLUGIN_SETTINGS, line: 1, message }] : [];
  },
};
