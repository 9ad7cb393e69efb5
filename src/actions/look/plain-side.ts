import { withRubyInBrackets } from '../../markdown/cards/ruby.ts';
import { captioned, withoutSpeech, withSpeechAsSign } from '../../markdown/cards/speech.ts';

/** A question for a terminal, which neither speaks nor draws ruby. */
export function plainQuestion(markdown: string): string {
  return withRubyInBrackets(withSpeechAsSign(markdown));
}

/** An answer for a terminal. What it only speaks is written out. */
export function plainAnswer(markdown: string): string {
  return withRubyInBrackets(withoutSpeech(captioned(markdown)));
}
