import { lineAt } from '../../markdown/lines.ts';
import type { Rule } from '../rule.ts';

const REPLACEMENT = '\uFFFD';

export const lostCharacters: Rule = {
  id: 'lost-characters',
  level: 'WARN',
  reason:
    `Bytes that cannot be read as text show as ${REPLACEMENT}. The file is damaged, or is in an encoding that lstack ` +
    'does not know, and a write that would lose such bytes is refused. Open it in the editor that saved it, and ' +
    'save it as UTF-8.',
  bad: [{ 'kb/heaps.md': `# Heaps\n\nNa${REPLACEMENT}ve building takes longer.\n` }],
  good: [{ 'kb/heaps.md': '# Heaps\n\nNaïve building takes longer.\n' }],
  check({ scans }) {
    const message = 'some characters cannot be read; expected UTF-8 text, so check the file and save it as UTF-8';
    return scans
      .filter(({ node }) => node.text.includes(REPLACEMENT))
      .map(({ node: { path, text } }) => ({ path, line: lineAt(text, text.indexOf(REPLACEMENT)), message }));
  },
};
