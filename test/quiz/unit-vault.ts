import { deck, node, vault } from '../vault.ts';
import { sit } from './sit.ts';

export const NEW = {
  status: 'new',
  last_studied: null,
  last_tested: null,
  last_result: null,
  next_review: null,
  sessions: [],
};
export const PROVEN = { status: 'reviewing', passes_in_a_row: 1, last_result: '4/4' };

/** By path under kb/: so many cards or their text, and fields. Unless overridden, branch `u` has `v`, and `e` is another. */
export function unitVault(nodes: Record<string, [number | string, object?]> = {}, files = {}) {
  const all: typeof nodes = { u: [8], 'u/v': [8], e: [8, PROVEN], ...nodes };
  const notes = Object.entries(all).map(([path, [cards, fields]]) => {
    const id = path.split('/').at(-1) ?? '';
    return [`kb/${path}.md`, node(id, { ...fields }, typeof cards === 'number' ? deck(id, cards) : cards)];
  });
  const v = vault({ ...Object.fromEntries(notes), ...files });
  const q = sit(v);
  return {
    v,
    q,
    start: (...args: string[]) => q.start('--style', 'unit', ...args),
    startFresh: (...args: string[]) => q.startFresh('--style', 'unit', ...args),
    /** The items of the latest quiz. */
    plan: () => JSON.parse(v.read(q.file()).split('\n')[0] ?? '').items,
    async whole(marks: string, prediction = '0.7', ...args: string[]) {
      await q.start('u', '--style', 'unit', ...args);
      await q.step('predict', prediction);
      const asked = await q.play(marks);
      return { ...(await q.finish()), asked };
    },
  };
}
