/** The settings of Obsidian's Spaced Repetition plugin that decide what is a card. */
export interface CardSyntax {
  inline: string;
  inlineBothWays: string;
  multiline: string;
  multilineBothWays: string;
  /** Empty when a blank line ends a card. */
  endMarker: string;
  clozes: readonly ClozePattern[];
  /** Without the `#`. The plugin reads a note only if it has one of these. */
  deckTags: readonly string[];
  /** A note with one of these tags, or at one of these folders or globs, is no deck. */
  ignoredTags: readonly string[];
  ignoredPaths: readonly string[];
  /** The plugin's settings file is not JSON, so these are only its defaults. */
  guessed?: true;
}

export const PLUGIN_SETTINGS = '.obsidian/plugins/obsidian-spaced-repetition/data.json';

/** Older settings have these switches in place of a list of patterns: key, pattern, default. */
const CLOZE_SWITCHES = [
  ['convertHighlightsToClozes', '==[123;;]answer[;;hint]==', true],
  ['convertBoldTextToClozes', '**[123;;]answer[;;hint]**', false],
  ['convertCurlyBracketsToClozes', '{{[123;;]answer[;;hint]}}', false],
] as const;

/** From the plugin's `data.json`. The default stands in for whatever is missing or unusable. */
export function readCardSyntax(pluginDataJson: string): CardSyntax {
  try {
    const data: unknown = JSON.parse(pluginDataJson.trim());
    return syntaxOf(propertiesOf(propertiesOf(data).get('settings')));
  } catch {
    return { ...DEFAULT_CARD_SYNTAX, guessed: true };
  }
}

function syntaxOf(settings: ReadonlyMap<string, unknown>): CardSyntax {
  const mark = (key: string, fallback: string): string => {
    const value = settings.get(key);
    return typeof value === 'string' && value.trim() !== '' && !/[\r\n]/.test(value) ? value : fallback;
  };
  const patterns =
    stringsOf(settings.get('clozePatterns')) ??
    CLOZE_SWITCHES.filter(([key, , on]) => settings.get(key) ?? on).map(([, pattern]) => pattern);
  return {
    inline: mark('singleLineCardSeparator', '::'),
    inlineBothWays: mark('singleLineReversedCardSeparator', ':::'),
    multiline: mark('multilineCardSeparator', '?').trim(),
    multilineBothWays: mark('multilineReversedCardSeparator', '??').trim(),
    endMarker: mark('multilineCardEndMarker', '').trim(),
    clozes: patterns.flatMap((pattern) => readClozePattern(pattern) ?? []),
    ignoredTags: (stringsOf(settings.get('flashcardTagsToIgnore')) ?? []).map((tag) => tag.replace(/^#/, '')),
    ignoredPaths: stringsOf(settings.get('noteFoldersToIgnore')) ?? [],
    deckTags: (stringsOf(settings.get('flashcardTags')) ?? ['flashcards']).map((tag) => tag.replace(/^#/, '')),
  };
}

function propertiesOf(value: unknown): Map<string, unknown> {
  return new Map(typeof value === 'object' && value !== null ? Object.entries(value) : []);
}

function stringsOf(value: unknown): string[] | null {
  return Array.isArray(value) ? value.filter((item: unknown) => typeof item === 'string') : null;
}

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
function readClozePattern(source: string): ClozePattern | null {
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

export const DEFAULT_CARD_SYNTAX: Readonly<CardSyntax> = syntaxOf(new Map());

/** `tag` is without its `#`. A tag that is nested under a deck tag is one too. */
export function isDeckTag(tag: string, { deckTags }: CardSyntax): boolean {
  const path = `${tag.toLowerCase()}/`;
  return deckTags.some((deck) => path.startsWith(`${deck.toLowerCase()}/`));
}
