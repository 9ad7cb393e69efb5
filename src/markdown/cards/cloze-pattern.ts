/** An optional part of a cloze, such as `[123;;]` or `[;;hint]`. */
export interface ClozeSlot {
  holds: 'number' | 'hint';
  prefix: string;
  suffix: string;
}

/** One of the plugin's cloze patterns, taken apart: `open leading answer trailing close following`. */
export interface ClozePattern {
  source: string;
  open: string;
  leading: readonly ClozeSlot[];
  trailing: readonly ClozeSlot[];
  close: string;
  following: readonly ClozeSlot[];
}

const SLOT = String.raw`\[(?:\\.|[^\\\]])*\]`;
const MARKS = String.raw`(?:\\.|[^\\[])+?`;
const PATTERN = new RegExp(`^(${MARKS})((?:${SLOT})*)answer((?:${SLOT})*)(${MARKS})((?:${SLOT})*)$`);
const MAX_LENGTH = 200;

/** Null for a pattern that has no marks on both sides of its `answer`. */
export function readClozePattern(source: string): ClozePattern | null {
  const match = source.length <= MAX_LENGTH && PATTERN.exec(source.trim());
  if (!match) return null;
  const [, open = '', leading = '', trailing = '', close = '', following = ''] = match;
  return {
    source,
    open: unescaped(open),
    leading: slotsOf(leading),
    trailing: slotsOf(trailing),
    close: unescaped(close),
    following: slotsOf(following),
  };
}

function slotsOf(source: string): ClozeSlot[] {
  return Array.from(source.matchAll(new RegExp(SLOT, 'g')), ([slot]) => {
    const [prefix = '', suffix = ''] = unescaped(slot.slice(1, -1)).split(/hint|\d+/);
    return { holds: slot.includes('hint') ? 'hint' : 'number', prefix, suffix };
  });
}

function unescaped(source: string): string {
  return source.replace(/\\+([[\]])/g, '$1');
}
