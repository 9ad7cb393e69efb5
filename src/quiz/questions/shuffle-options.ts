import type { Question } from '../../core/model/question.ts';
import { type Random, shuffled } from '../../core/random.ts';
import { letterOf } from '../marking/choice.ts';

const REFERENCES = [
  /\b(?:all|none|both|neither|any|either|one|two) of (?:the )?(?:above|below|these|them|others?|options|choices|answers|previous|preceding|first)\b/i,
  /^(?:both|neither|all|none)(?:\.?$| (?:(?:answers?|options?|choices?) )?(?:are|is)\b)/i,
  /\b(?:all|none|both|as|options|answers|choices) (?:the )?above\b|以上|上述|前两|都[不正对错]/i,
  /\b[A-H]\)? ?(?:,|and|or|nor|&|和|与|或|、) ?\(?[A-H]\b|\b(?:[Oo]ptions?|as|[Oo]nly) \(?[A-H]\b|选项 ?[A-H]/,
  /\([a-h]\) (?:and|or|nor) \([a-h]\)|(?:^|\b(?:[Bb]oth|[Nn]?[Ee]ither) )[a-h] (?:and|n?or|&) [a-h]\b/,
];

/** Whether an option refers to others, as "all of the above" does. Shuffling would change its meaning. */
export function refersToOthers(option: string): boolean {
  return REFERENCES.some((reference) => reference.test(option));
}

const NAMES_A_PLACE = [
  /\b(?:options?|choices?|answers?|alternatives?|letters?|statements?)(?: is| was| are)?:? [(*"'#]*(?:[b-h1-9]\b|a\b(?! [a-z]{3})|a (?:and|was|has)\b)/i,
  /\b(?:first|second|third|fourth|fifth|last|final|1st|2nd|3rd|4th|top|bottom) (?:(?:two|three) )?(?:options?|choices?|answers?|alternatives?|statements?)\b/i,
  /(?<![\w)])\([a-h]\)|(?:^|\s)[a-h]\)|\b[A-H](?:,| and| or| nor|和|与|或|、) ?[A-H]\b/,
  /(?:选项?|答案[是为]?):? ?[a-h1-9]\b|\b[a-h] ?选?项|(?:第[一二三四五1-5]|最后一|[前后]两)(?:个?选项|项|个答案)/i,
];
/**
 * Phrases such as "the first one". They are too common in a prompt to mean an option, so the prompt is not searched.
 */
const HINTS_AT_A_PLACE = [
  /\bthe (?:first|second|third|fourth|fifth|last)(?: (?:one|two|three|is|was|are)\b|[.,;:])|(?:第[一二三四五1-5]|最后一|[前后]两)个/i,
  /(?<![\w'])[a-h](?: (?:is|was|are|and|or)\b| ?(?:正确|错|对|不))|\b(?:not|only|so|pick|choose) [b-h]\b|^[a-h][.:] /m,
];
/** "A noble gas…" opens with an article. "A is wrong" and "A confuses the two" do not. */
const ARTICLE =
  /(?<=^|[.!?:] )A (?!(?:and|n?or|but|would|could|can|cannot|may|might|must|should|will|did|had|only|just|also|too|alone|[a-z]+(?:s|ed|ly|n['’]t))\b)(?=[a-z])/gm;

/** Whether anything that comes with the options speaks of one by its letter or its place. */
function namesAnOption({ prompt, explanation, hint, guidance, options = [] }: Question): boolean {
  const comments = [explanation, hint, guidance].join('\n').normalize('NFKC');
  const letter = new RegExp(`(?<![A-Za-z\\d])[A-${letterOf(options.length - 1)}](?![A-Za-z\\d])`);
  return (
    NAMES_A_PLACE.some((place) => place.test(`${prompt.normalize('NFKC')}\n${comments}`)) ||
    HINTS_AT_A_PLACE.some((place) => place.test(comments)) ||
    letter.test(comments.replace(ARTICLE, ''))
  );
}

/** The question with its options in the order in which they will be shown. In doubt, they stay as written. */
export function shuffleOptions(question: Question, random: Random): Question {
  const { options, right } = question;
  if (options === undefined || question.right_as_text !== undefined) return question;
  if (options.some(refersToOthers) || namesAnOption(question)) return question;
  const shown = shuffled([...options.entries()], random);
  return {
    ...question,
    options: shown.map(([, option]) => option),
    right: right && shown.flatMap(([stored], place) => (right.includes(stored) ? [place] : [])),
  };
}
