import { node, vault } from '../vault.ts';
import { sit } from './sit.ts';

export function choice(id: string, more: object = {}) {
  const options = ['A. wrong one', 'B. right one', 'C. wrong two'];
  return { id, chapter: 1, type: 'choice', question: `Pick ${id}`, options, answer: 'B', source: 'teacher', ...more };
}

/** A vault with this bank and a node `a` that has a card, and its proctor. */
export function examOf(items: object[], files: Record<string, string> = {}) {
  const v = vault({ 'kb/a.md': node('a'), 'problems/bank/items.json': JSON.stringify(items), ...files });
  const q = sit(v);
  const begin = (...args: string[]) => q.startFresh('--style', 'exam', '--replace', ...args);
  return {
    v,
    q,
    begin,
    refusal: async (...args: string[]) => (await q.refuses('start', '--style', 'exam', '--replace', ...args)).message,
    /** The own ids of a new exam's items, in the order of asking. */
    ids: async (...args: string[]) => (await begin(...args)).order.map(({ id }: { id: string }) => id),
    /** Answers the open or next `choice`. */
    async pick(right: boolean) {
      const { options } = await q.next();
      return q.answer('ABC'.charAt(options.findIndex((text: string) => text.includes('right') === right)));
    },
  };
}
