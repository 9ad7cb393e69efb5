import { hashText } from '../../core/hash.ts';
import type { Question } from '../../core/model/question.ts';
import { looseForm } from './same-answer.ts';
import { visible } from './visible.ts';

/** Limits on what is stored in each quiz's evidence file: the first is per question, the others per quiz. */
const MOST_OTHER_KEYS = 12;
const MOST_ANSWERS = 5000;
const MOST_PROMPTS = 200;
/** Characters. Nobody types a longer answer word for word. */
export const LONGEST_ANSWER = 80;

/** What a learner types to answer it: for a cloze the hidden words, not the whole sentence. */
export function typedKey({ type, origin, answer, accepted }: Question): string {
  return (type === 'fill_blank' && origin === 'card' ? accepted?.[0] : answer) ?? '';
}

export function isTyped({ options, truth, answer }: Question): boolean {
  return options === undefined && truth === undefined && answer !== null;
}

export type OtherKeys = (question: Question) => Pick<Question, 'also_right' | 'lookalikes'>;

/** For marking: finds the other keys for a question's prompt, and the keys that differ from its own only in case. */
export function otherKeysAmong(questions: readonly Question[]): OtherKeys {
  const withPrompt = otherKeysBy(shownContentOf, questions);
  const withLetters = otherKeysBy((one) => typedKey(one).toLowerCase(), questions.filter(isTyped));
  return (question) => ({ also_right: withPrompt(question), lookalikes: withLetters(question) });
}

/** Gives the keys, other than a question's own, of the questions that share a trait with it. */
function otherKeysBy(
  traitOf: (question: Question) => string,
  questions: readonly Question[],
): (question: Question) => string[] | undefined {
  const keys = new Map<string, Set<string>>();
  for (const question of questions) {
    const trait = traitOf(question);
    const known = keys.get(trait) ?? new Set<string>();
    if (known.size <= MOST_OTHER_KEYS) keys.set(trait, known.add(typedKey(question)));
  }
  return (question) => {
    const others = [...(keys.get(traitOf(question)) ?? [])].filter((key) => key !== typedKey(question));
    return others.length > 0 ? others : undefined;
  };
}

/** An embed, speech, ruby, or a link to a file that is no note, such as a recording. `visible` drops these or leaves only a label. */
const MEDIA = /!\[|\[anki:tts|<rt>|\.(?!md\b)\w{2,5}(?:[|#?][^\]\n)]*| "[^"\n]*")?(?:\]\]|>?\))/i;

/** All that is shown of a question. Letter case counts, as `Co` and `CO` are two prompts, and so do pictures and sounds. */
function shownContentOf({ prompt, context, origin, options = [], bank }: Question): string {
  const words = MEDIA.test(prompt) ? prompt : visible(prompt).text;
  const figures = bank?.assets.filter(({ side }) => side === 'question').map(({ path }) => path) ?? [];
  return [origin === 'term', context, words.normalize('NFC'), ...options.toSorted(), ...figures].join('\0');
}

/** A `QuizNode`'s `answers`. The quiz's limits are divided among its `nodes` nodes. */
export function answersOf(questions: readonly Question[], nodes: number): Record<string, string> {
  const short = questions.filter((one) => isTyped(one) && typedKey(one).length <= LONGEST_ANSWER);
  return Object.fromEntries(
    short.slice(0, Math.ceil(MOST_ANSWERS / nodes)).map((question, place) => {
      const { prompt } = question;
      const isKept =
        place < MOST_PROMPTS / nodes &&
        prompt.length <= LONGEST_ANSWER &&
        !prompt.includes('\n') &&
        !MEDIA.test(prompt);
      return [answerHash(typedKey(question)), isKept ? prompt : ''];
    }),
  );
}

export function answerHash(answer: string): string {
  return hashText(looseForm(answer)).slice(-8);
}
