// Speech stands in a note as Anki writes it, so an export carries it: [anki:tts lang=es_ES speed=0.8]sol[/anki:tts].
import { spansOf } from '../scan/spans.ts';
import { rubySpellings, withoutReadings } from './ruby.ts';

export interface Speech {
  source: string;
  /** Such as `lang=es_ES speed=0.8`. */
  options: string;
  /** Markdown. Empty for a tag that reads its whole side aloud, as a cloze's does. */
  words: string;
}

const OPENING = '[anki:tts';
export const SPEECH = /\[anki:tts((?:\s[^[\]]*)?)\]((?:(?!\[anki:tts)[\s\S])*?)\[\/anki:tts\]/g;
const SPEAKER = '🔊';

export function speechTag(options: string, words: string): string {
  return `${OPENING}${options && ` ${options}`}]${words}[/anki:tts]`;
}

/** A quick test of a whole note. */
export function mayHaveSpeech(text: string): boolean {
  return text.includes(OPENING);
}

/** A tag in code or in a comment is left as it is. */
export function replaceSpeech(text: string, replace: (speech: Speech) => string): string {
  if (!mayHaveSpeech(text)) return text;
  const spans = [...spansOf(text)].filter(({ kind }) => kind !== 'unclosed');
  return text.replace(SPEECH, (source, options: string, words: string, at: number) =>
    spans.some(({ start, end }) => start <= at && at < end)
      ? source
      : replace({ source, options: options.trim(), words: words.trim() }),
  );
}

export function speechIn(text: string): Speech[] {
  const found: Speech[] = [];
  replaceSpeech(text, (speech) => String(found.push(speech)));
  return found;
}

/** What is left for the eye. */
export function withoutSpeech(text: string): string {
  return printed(text, () => '');
}

/** Whether this front speaks words that it does not show, so that it can be asked only where it is heard. */
export function needsListening(front: string): boolean {
  return mayHaveSpeech(front) && speechIn(front).some(isUnseenIn(front));
}

/** A question for where nothing is spoken: a sign stands for the words that must not be printed. */
export function withSpeechAsSign(front: string): string {
  if (!mayHaveSpeech(front)) return front;
  const isUnseen = isUnseenIn(front);
  return printed(front, (speech) => (isUnseen(speech) ? SPEAKER : ''));
}

/** An answer with the words that it only speaks written out, each before its tag. */
export function captioned(back: string): string {
  if (!mayHaveSpeech(back)) return back;
  const isUnseen = isUnseenIn(back);
  return replaceSpeech(back, (speech) => (isUnseen(speech) ? `${speech.words} ${speech.source}` : speech.source));
}

/** The plain words for a voice. A gap is a pause. */
export function wordsToSay({ words }: Speech, side: string): string {
  return withoutReadings(words || withoutSpeech(side))
    .replace(/!?\[\[[^[\]]*\.\w+\]\]|!?\[[^[\]]*\]\([^()]*\)|<\/?[a-z][^<>]*>/g, '')
    .replace(/\[\.\.\.\]/g, '…')
    .replace(/\\([!-/:-@[-`{-~])|[*`]|==/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
}

function printed(text: string, replace: (speech: Speech) => string): string {
  if (!mayHaveSpeech(text)) return text;
  const gone = '\uFDEF';
  return replaceSpeech(text, (speech) => replace(speech) || gone)
    .replace(/^(?: ?\uFDEF)+$\n?|^(?:\uFDEF ?)+| ?\uFDEF/gm, '')
    .trimEnd();
}

function isUnseenIn(side: string): (speech: Speech) => boolean {
  const shown = rubySpellings(withoutSpeech(side)).map(wordRun);
  return ({ words }) => {
    const said = wordRun(words);
    return words !== '' && !shown.some((text) => text.includes(said.trim() === '' ? words : said));
  };
}

/** The words between single spaces, so that "a" is not found in "what". A picture's or a sound's name is not shown. */
function wordRun(markdown: string): string {
  const text = markdown.replace(/!\[\[[^[\]]*\]\]|(?:!\[[^[\]]*|\[[^[\]]*\.\w+)?\]\([^()]*\)|<\/?[a-z][^<>]*>|\*/g, '');
  const word =
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+/gu;
  return ` ${(text.normalize('NFKC').toLowerCase().match(word) ?? []).join(' ')} `;
}
