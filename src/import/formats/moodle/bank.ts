import { listAt } from '../../../core/list-at.ts';
import type { Skipped } from '../../../core/model/finding.ts';
import { cardsAndItems, type ForeignQuestion } from '../../choice.ts';
import type { Deck, Media } from '../../deck.ts';
import { finishHtmlDeck } from '../../html/finish.ts';

/** A question cannot be asked as Moodle asks it. The message is the reason, for the preview. */
export class Unaskable extends Error {}

/** The question that is being read. */
export interface Place {
  where: string;
  /** Has the preview say how this question differs from Moodle's. The sentence has no full stop. */
  remark: (sentence: string) => void;
}

/** Moodle puts these in front of every category's path. */
const SYSTEM_CATEGORY = /^(?:\$\w+\$|top|Default for .*)$/;
const PLACES_NAMED = 5;

/** Gathers a file's questions by category, with all that the preview must say of them. */
export class Bank {
  /** The path of the category that the next questions belong to, as Moodle writes it. */
  category = '';
  readonly #byCategory = new Map<string, ForeignQuestion[]>();
  readonly #skipped: Skipped[] = [];
  readonly #remarks = new Map<string, string[]>();

  add(where: string, read: (place: Place) => ForeignQuestion[]): void {
    const remarks = new Set<string>();
    try {
      const questions = read({ where, remark: (sentence) => remarks.add(sentence) });
      listAt(this.#byCategory, this.category.trim()).push(...questions);
      for (const sentence of remarks) listAt(this.#remarks, sentence).push(where);
    } catch (error) {
      if (!(error instanceof Unaskable)) throw error;
      this.skip(where, error.message);
    }
  }

  skip(where: string, why: string): void {
    this.#skipped.push({ where, why });
  }

  deck(title: string, assumed: readonly string[], media: Media[] = []): Deck {
    const topics = [...this.#byCategory].map(([name, questions]) => ({
      path: name
        .split(/(?<!\/)\/(?!\/)/)
        .map((step) => step.trim().replaceAll('//', '/'))
        .filter((step) => step !== '' && !SYSTEM_CATEGORY.test(step)),
      ...cardsAndItems(questions),
    }));
    const remarks = [...this.#remarks].map(([sentence, places]) => {
      const more = places.length > PLACES_NAMED ? ` and ${places.length - PLACES_NAMED} more` : '';
      return `${sentence}: ${places.slice(0, PLACES_NAMED).join(', ')}${more}.`;
    });
    return finishHtmlDeck({ title, topics, media, skipped: this.#skipped, assumed: [...assumed, ...remarks] });
  }
}
