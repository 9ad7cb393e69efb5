import type { Card } from '../../core/model/card.ts';
import { type Body, bodyOf } from '../body/sections.ts';
import { Scanner } from '../scan/scanner.ts';
import { withoutComments } from '../scan/spans.ts';
import type { WrittenCard } from './sides.ts';

type Asked = Pick<Card, 'front' | 'back' | 'blanks' | 'context'>;

/** A card and its place in a note. A card in another tool's syntax has no `group`. */
export interface PlacedCard extends Pick<WrittenCard, 'start' | 'end' | 'place'>, Partial<Pick<WrittenCard, 'group'>> {
  cards: readonly Asked[];
}

/** A heading or a list item that later lines can stand under. */
interface Step {
  /** A heading's level. An item ranks below all headings, by its depth. */
  rank: number;
  words: string;
}

const DEEPEST_HEADING = 6;
/** These limits keep a context short enough to read. The steps nearest to the card are kept. */
const MOST_STEPS = 6;
const MOST_CHARACTERS = 120;
export const BETWEEN = ' › ';

/** Headings that say only that cards or notes follow, by their letters. */
const GENERIC =
  /^(?:(?:my|review|study|practice)?(?:(?:flash)?cards?|questions)|terms|quiz|review|notes|vocabulary|summary|outline|overview|qa|anki|srs?|spacedrepetition|卡片|闪卡|)$/;
const ITEM_MARKER = /(?:[-+*]|\d[.)])[ \t]+$/;
const NOT_WORDS = /^\[.\] |(?:^| )#[^\s#]+| \^[\w-]+$|!\[\[[^\]]*\]\]|!\[[^\]]*\]\([^)]*\)/g;
const SMALL_WORDS = new Set('a an the of in on to and or is it its by for'.split(' '));

/** Gives each card of a whole note the headings and list items that it stands under. */
export function addContexts(note: Body, written: readonly PlacedCard[]): void {
  const scanner = new Scanner(note.text, bodyOf(note));
  const steps: Step[] = [];
  let next = 0;
  while (next < written.length && scanner.next()) {
    const { kind, depth, level, start, content, end, after } = scanner;
    if (kind === 'blank') continue;
    const isHeading = kind === 'heading' && depth === 0;
    const isItem = kind === 'text' && ITEM_MARKER.test(note.text.slice(Math.max(start, content - 8), content));
    const rank = isHeading ? level : DEEPEST_HEADING + depth + Number(!isItem);
    while ((steps.at(-1)?.rank ?? 0) >= rank) steps.pop();
    for (let card = written[next]; card && card.start < after; card = written[++next]) place(card, steps);
    if (!isHeading && !isItem) continue;
    const words = isHeading ? scanner.heading() : withoutComments(note.text.slice(content, end));
    steps.push({ rank, words: shortened(withoutAnswers(words, start, written[next - 1])) });
  }
}

/** A parent line may itself be part of a card. Then only that card's question is shown, never its answer. */
function withoutAnswers(words: string, start: number, latest: PlacedCard | undefined): string {
  if (latest === undefined || start >= latest.end) return words;
  if (latest.group?.form === 'inline') return latest.cards[0]?.front ?? '';
  return start === latest.start && latest.group?.rows[0]?.kind === 'text' ? words : '';
}

function shortened(words: string): string {
  const line = words
    .slice(0, 10 * MOST_CHARACTERS)
    .replace(NOT_WORDS, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[:：]$/, '');
  const plain = line.replace(/\[([^[\]]*)\]\((?:[^()]|\([^()]*\))*\)/g, '$1');
  return plain.length > MOST_CHARACTERS ? `${plain.slice(0, MOST_CHARACTERS).toWellFormed()}…` : plain;
}

function place(written: PlacedCard, steps: readonly Step[]): void {
  const telling = steps
    .map(({ words }) => words)
    .filter((words) => !GENERIC.test(words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')))
    .slice(-MOST_STEPS);
  written.place = telling.join(BETWEEN);
  if (telling.length === 0) return;
  for (const card of written.cards) {
    const answers = answersOf(card);
    const shown = telling.filter((words) => !givesAway(words, answers));
    if (shown.length > 0) card.context = shown.join(BETWEEN);
  }
}

/** The words of each answer, without those that the question shows anyway. */
function answersOf({ front, back, blanks }: Asked): string[][] {
  const asked = new Set(wordsOf(front));
  return (blanks ?? [back]).map((answer) => {
    const all = wordsOf(answer);
    const telling = all.filter((word) => !asked.has(word) && !SMALL_WORDS.has(word));
    return telling.length > 0 ? telling : all;
  });
}

function givesAway(step: string, answers: readonly string[][]): boolean {
  const shown = new Set(wordsOf(step));
  return answers.some(
    (words) => words.length > 0 && words.filter((word) => shown.has(word)).length * 2 >= words.length,
  );
}

/** Whether the text has every telling word of a heading. */
export function isShownIn(text: string, step: string): boolean {
  const shown = new Set(wordsOf(text));
  return wordsOf(step).every((word) => shown.has(word) || SMALL_WORDS.has(word));
}

/** Without letter case, the addresses of links or a plural's s. */
function wordsOf(text: string): string[] {
  // Chinese and Japanese have no spaces, so each of their characters counts as a word.
  const wordPattern =
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+/gu;
  const words =
    text
      .replace(/\]\([^()\s]*\)/g, ' ')
      .normalize()
      .toLowerCase()
      .match(wordPattern) ?? [];
  return words.map((word) => (word.length > 3 ? word.replace(/s$/, '') : word));
}
