/** Keys that stay when false, because an agent would not read a missing `applied` as "not applied". */
const KEPT_WHEN_FALSE = new Set(['done', 'applied', 'undone', 'passed', 'fits', 'gamification']);

/** A reply without the keys that tell an agent nothing: those that are null, false or empty, and those that repeat. */
export function briefly(reply: object): Record<string, unknown> {
  const repeated = repeatedIn(reply);
  const own = new Map<string, unknown>(Object.entries(reply));
  const next = own.get('next');
  if (typeof next === 'object' && next !== null && 'done' in next) {
    const isNew = ([key]: [string, unknown]): boolean =>
      !['quiz', 'phase', 'next_step', 'total', 'paper'].includes(key);
    own.set('next', Object.fromEntries(Object.entries(next).filter(isNew)));
  }
  const slots = own.get('slots');
  if (Array.isArray(slots)) own.set('slots', withTextOnce(slots));
  return filledIn([...own].filter(([key]) => !repeated.includes(key)));
}

/** Only the first slot of each node keeps the node's `prose` and `sources`. */
function withTextOnce(slots: readonly { node: unknown }[]): object[] {
  return slots.map((slot) =>
    slots.find(({ node }) => node === slot.node) === slot ? slot : { ...slot, prose: null, sources: null },
  );
}

/** The keys that repeat what the agent has: `parts` beside a preview, and the echo of an answer outside a mock's paper. */
function repeatedIn(reply: object): string[] {
  if ('preview' in reply) return ['parts'];
  return 'attempt' in reply && !('paper' in reply) ? ['quiz', 'given'] : [];
}

function filledIn(entries: readonly [string, unknown][]): Record<string, unknown> {
  const tells = ([key, value]: [string, unknown]): boolean =>
    typeof value === 'object' && value !== null
      ? Object.keys(value).length > 0
      : value === 0 || Boolean(value) || (value === false && KEPT_WHEN_FALSE.has(key));
  return Object.fromEntries(entries.map(([key, value]): [string, unknown] => [key, shortened(value)]).filter(tells));
}

function shortened(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(shortened);
  return typeof value === 'object' && value !== null ? filledIn(Object.entries(value)) : value;
}
