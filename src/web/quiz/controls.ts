import { html } from 'hono/html';
import type { Language } from '../../core/model/settings.ts';
import { QUIZ_PAGE_WORDS, type QuizPageWords } from '../../locales/quiz-page.ts';
import { hiddenFields } from '../change/form.ts';
import type { Html } from '../layout.ts';
import { withCode } from '../parts.ts';

export type Message = (words: QuizPageWords) => string;
export type Label = (message: Message) => string;
export type Hidden = Record<string, string>;

export interface Control {
  /** The key that presses it, as `KeyboardEvent.key` spells it, or `Space`. */
  key: string;
  otherKeys?: readonly string[];
  label: string;
  primary?: boolean;
}

export function labelIn(language: Language): Label {
  const languages = language === 'bilingual' ? (['zh', 'en'] as const) : [language];
  return (message) => [...new Set(languages.map((one) => message(QUIZ_PAGE_WORDS[one])))].join(' / ');
}

export function keyCap(key: string): Html {
  return html`<kbd aria-hidden="true">${key.length === 1 ? key.toUpperCase() : key}</kbd>`;
}

export function button({ key, otherKeys = [], label, primary }: Control): Html {
  const keys = [key, ...otherKeys].join(' ');
  return html`<button class="button ${primary ? 'primary' : ''}" data-key="${keys}" aria-keyshortcuts="${keys}">
    <span class="quiz-label">${label}</span>${keyCap(key)}</button>`;
}

export function linkButton({ key, label, primary }: Control, href: string): Html {
  return html`<a class="button ${primary ? 'primary' : ''}" href="${href}" data-key="${key}"><span class="quiz-label">${label}</span>${keyCap(key)}</a>`;
}

export function form(action: string, hidden: Hidden, inside: Html): Html {
  return html`<form method="post" action="${action}" autocomplete="off">${hiddenFields(hidden)}${inside}</form>`;
}

/** For a move that needs a few words or a second thought: its key opens it, and Esc closes it. */
export function disclosure({ key, label }: Control, inside: Html): Html {
  return html`<details class="quiz-more">
    <summary class="button" data-key="${key}" aria-keyshortcuts="${key}">
      <span class="quiz-label">${label}</span>${keyCap(key)}</summary>
    <div class="quiz-panel" role="group" tabindex="-1" aria-label="${label}">${inside}</div>
  </details>`;
}

export function lineField(label: string): Html {
  return html`<label class="quiz-field">${label}<input name="text" data-focus required pattern=".*\\S.*"></label>`;
}

export function row(controls: readonly (Html | false)[], minor = false): Html {
  return html`<div class="quiz-row ${minor ? 'quiz-minor' : ''}">${controls}</div>`;
}

export function notice(text: string): Html {
  return html`<p class="notice quiz-lines" data-announce>${withCode(text)}</p>`;
}
