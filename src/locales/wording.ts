import type { Language } from '../core/model/settings.ts';

/** One part's messages in each language. Both have the type of the English ones, so neither can lack any. */
export interface Wording<Messages> {
  en: Messages;
  zh: Messages;
}

/** For what has room for one language only, such as a title. A bilingual vault leads with Chinese. */
export function leadLanguage(language: Language): keyof Wording<unknown> {
  return language === 'en' ? 'en' : 'zh';
}

/** Gives one block of text in the learner's language: `say((words) => words.practice)`. */
export type Say<Messages> = (message: (words: Messages) => string) => string;

export function speaker<Messages>({ en, zh }: Wording<Messages>, language: Language): Say<Messages> {
  return (message) => {
    if (language === 'en') return message(en);
    if (language === 'zh') return message(zh);
    return `${message(zh)}\n> EN: ${message(en).replaceAll('\n', '\n> ')}`;
  };
}

/** For headings and table cells: in a bilingual vault both languages share one line. */
export function lineSpeaker<Messages>({ en, zh }: Wording<Messages>, language: Language): Say<Messages> {
  if (language !== 'bilingual') return speaker({ en, zh }, language);
  return (message) => (message(zh) === message(en) ? message(en) : `${message(zh)} / ${message(en)}`);
}
