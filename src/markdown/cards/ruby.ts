// Furigana and other readings stand in a note as HTML, which Obsidian and Anki draw too: <ruby>本<rt>ほん</rt></ruby>.
const RUBY = /<ruby>((?:(?!<ruby>).)*?)<\/ruby>/g;
const PAIR = /((?:(?!<rt>).){0,200}?)<rt>((?:(?!<rt>).)*?)<\/rt>/g;
const FALLBACK = /<rp>[^<>]*<\/rp>|<\/?rb>/g;

function rewritten(text: string, form: string): string {
  if (!text.includes('<ruby>')) return text;
  return text.replace(RUBY, (_, inside: string) => inside.replace(FALLBACK, '').replace(PAIR, form));
}

/** For where no ruby can be drawn: 本(ほん). */
export function withRubyInBrackets(text: string): string {
  return rewritten(text, '$1($2)');
}

export function withoutReadings(text: string): string {
  return rewritten(text, '$1');
}

/** The text in its characters, in their readings, and with both. A text without ruby has one spelling. */
export function rubySpellings(text: string): string[] {
  return text.includes('<ruby>') ? ['$1', '$2', '$1($2)', '$1[$2]'].map((form) => rewritten(text, form)) : [text];
}
