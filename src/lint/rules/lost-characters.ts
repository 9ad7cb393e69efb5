import { lineAt } from '../../markdown/lines.ts';
import type { Rule } from '../rule.ts';

const REPLACEMENT = '\uFFFD';

export const lostCharacters: Rule = {
  id: 'lost-characters',
  level: 'WARN',
  reason: `The character ${REPLACEMENT} stands where an editor or a conversion lost another. Type the right one in its place.`,
  bad: [{ 'kb/heaps.md': `# Heaps\n\nNa${REPLACEMENT}ve building takes longer.\n` }],
  good: [{ 'kb/heaps.md': '# Heaps\n\nNaïve building takes longer.\n' }],
  check({ scans }) {
    const message = 'a character was lost here; expected the right one in its place';
    return scans
      .filter(({ node }) => node.text.includes(REPLACEMENT))
      .map(({ node: { path, text } }) => ({ path, line: lineAt(text, text.indexOf(REPLACEMENT)), message }));
  },
};
