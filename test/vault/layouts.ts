import { vault } from '../vault.ts';

export const DECK = '#flashcards\n\n## Cards\n\nAsk::secret\n';

export function adopted(files: Record<string, string>, folders = '[lstack]', more = '') {
  const layout = `{folders: ${folders}, tags: [flashcards], cards: note, property_prefix: lstack_, home: lstack}`;
  return vault({ 'lstack.yaml': `layout: ${layout}\n${more}`, ...files });
}
