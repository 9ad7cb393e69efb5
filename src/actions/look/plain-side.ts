import { withMarksInWords } from '../../markdown/cards/marked-words.ts';
import { withRubyInBrackets } from '../../markdown/cards/ruby.ts';
import { captioned, withoutSpeech, withSpeechAsSign } from '../../markdown/cards/speech.ts';

/** A question for a terminal, which has no speech, ruby or underline. */
export function plainQuestion(markdown: string): string {
  return withMarksInWords(withRubyInBrackets(withSpeechAsSign(markdown)));
}

/** An answer for a terminal. What it only speaks is written out. */
export function plainAnswer(markdown: string): string {
  return withMarksInWords(withRubyInBrackets(withoutSpeech(captioned(markdown))));
}
