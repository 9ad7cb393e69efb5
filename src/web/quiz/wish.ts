/** The fields of a form or an address. */
export type Sent = URLSearchParams;

const TEXTS = ['style', 'node', 'mode'];
const NUMBERS = ['chapter', 'from_chapter', 'count', 'seed'];
const NAMES = [...TEXTS, ...NUMBERS, 'mistakes', 'source_type'];

/** The part of a request that says which quiz is wanted, without the fields that were left empty. */
export function wishIn(sent: Sent): Sent {
  return new URLSearchParams([...sent].filter(([name, value]) => NAMES.includes(name) && value.trim() !== ''));
}

/** As the proctor takes it. The proctor checks the values. */
export function requestOf(wish: Sent): Record<string, unknown> {
  const given = (names: string[]): string[] => names.filter((name) => wish.has(name));
  return {
    ...Object.fromEntries(given(TEXTS).map((name) => [name, wish.get(name)])),
    ...Object.fromEntries(given(NUMBERS).map((name) => [name, Number(wish.get(name))])),
    ...(wish.has('mistakes') && { mistakes: true }),
    ...(wish.has('source_type') && { source_type: wish.getAll('source_type') }),
    fresh: false,
    images: true,
  };
}

/** Whether the open quiz is the one that is wished for, so that asking for it again just goes on with it. */
export function isMetBy(wish: Sent, open: { style: string; scope: string | null }): boolean {
  return [...wish].every(([name, value]) =>
    name === 'style' ? value === open.style : name === 'node' && value === open.scope,
  );
}
