import type { Sent } from '../change/form.ts';

const TEXTS = ['style', 'node', 'mode', 'where'];
const NUMBERS = ['chapter', 'from_chapter', 'count', 'new', 'minutes', 'seed'];
const NAMES = [...TEXTS, ...NUMBERS, 'mistakes', 'source_type'];

/** The part of a request that says which quiz is wanted, without the fields that were left empty. */
export function requestIn(sent: Sent): Sent {
  return new URLSearchParams([...sent].filter(([name, value]) => NAMES.includes(name) && value.trim() !== ''));
}

/** As the proctor takes it. The proctor checks the values. */
export function inputOf(request: Sent): Record<string, unknown> {
  const given = (names: string[]): string[] => names.filter((name) => request.has(name));
  return {
    ...Object.fromEntries(given(TEXTS).map((name) => [name, request.get(name)])),
    ...Object.fromEntries(given(NUMBERS).map((name) => [name, Number(request.get(name))])),
    ...(request.has('mistakes') && { mistakes: true }),
    ...(request.has('source_type') && { source_type: request.getAll('source_type') }),
    images: true,
  };
}

/** Whether the open quiz is the one that is asked for, so that asking for it again just goes on with it. */
export function isMetBy(request: Sent, open: { style: string; scope: string | null }): boolean {
  return [...request].every(([name, value]) =>
    name === 'style' ? value === open.style : name === 'node' && value === open.scope,
  );
}
