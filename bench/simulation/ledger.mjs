// @ts-check
// What each day's review should ask, worked out from the deck and the grades alone. It never reads the vault.
import { core } from '../tools/load-core.mjs';

/** @typedef {import('../tools/anki-deck.mjs').Day} Day */
/** @typedef {import('../tools/anki-deck.mjs').Card & {memory?: ReturnType<typeof core.afterRating>, missedOn?: Day}} Card */
/** @typedef {{prompt: string, rating: 'again' | 'good'}} Try */
/** @typedef {{today: Day, asked: Set<Card>, notes: Set<number>, isAfterBreak: boolean}} Sitting */

const { schedule, scheduling } = core.DEFAULT_SETTINGS;

const COUNTED = /** @type {const} */ ({
  onTime: 'Due cards asked on their day',
  late: 'Due cards asked later',
  forSibling: 'Waits of a day for a sibling',
  forBreak: 'Waits of a day after the break',
  breakDays: 'Days limited after the break',
  met: 'New cards met',
  newDays: 'Days with new cards',
  missesBack: 'Misses back the next day',
});

export class Ledger {
  /** @type {Map<string, Card>} */
  #cards = new Map();
  /** @type {Map<string, number>} */
  #counts = new Map(Object.values(COUNTED).map((what) => [what, 0]));
  /** @type {string[]} */
  #faults = [];
  /** The cards that fit one session. */
  #session;

  /**
   * @param {readonly Card[]} cards
   * @param {number} secondsACard
   */
  constructor(cards, secondsACard) {
    this.#session = Math.floor((schedule.minutes_per_session * 60) / secondsACard);
    for (const card of cards) {
      let { memory } = card;
      for (const [day, rating] of card.ratings) memory = core.afterRating(memory, day, rating);
      this.#cards.set(card.prompt, { ...card, memory });
    }
  }

  /** @type {(today: Day, tries: readonly Try[]) => void} */
  check(today, tries) {
    const live = [...this.#cards.values()].filter(({ suspended }) => !suspended);
    const due = live.filter((card) => card.due !== null && card.due <= today);
    const asked = new Set(tries.map(({ prompt }) => this.#cardOf(prompt)));
    const notes = new Set([...asked].map(({ note }) => note));
    const isOverdue = due.some((card) => card.due !== today);
    const isAfterBreak = isOverdue && new Set(due.map(({ note }) => note)).size > this.#session;
    if (notes.size < asked.size) this.#faults.push(`${today}: two siblings were asked`);
    for (const card of asked) {
      if (card.due !== null && !due.includes(card)) this.#fault(today, card, 'was asked though it is not due');
    }
    const sitting = { today, asked, notes, isAfterBreak };
    this.#checkDue(sitting, due);
    this.#checkNew(
      sitting,
      live.filter((card) => card.due === null),
    );
    for (const { prompt, rating } of tries) {
      const card = this.#cardOf(prompt);
      card.memory = core.afterRating(card.memory, today, rating);
      card.missedOn = rating === 'again' ? today : undefined;
      card.due = card.missedOn ? core.addDays(today, 1) : core.dueDayOf(card.memory, scheduling.retention);
    }
  }

  /** @type {() => {counts: Map<string, number>, faults: string[]}} */
  close() {
    const unmet = [...this.#cards.values()].filter(({ due }) => due === null).length;
    if (unmet > 0) this.#faults.push(`${unmet} new cards were never met`);
    return { counts: this.#counts, faults: this.#faults };
  }

  /** @type {(sitting: Sitting, due: readonly Card[]) => void} */
  #checkDue({ today, asked, notes, isAfterBreak }, due) {
    if (isAfterBreak) this.#count('breakDays');
    if (isAfterBreak && asked.size !== this.#session) this.#faults.push(`${today}: ${asked.size} cards after a break`);
    const overdueNotes = new Set(due.filter((card) => card.due !== today).map(({ note }) => note));
    for (const card of due) {
      if (asked.has(card)) {
        this.#count(card.due === today ? 'onTime' : 'late');
        if (card.missedOn && card.due === today) this.#count('missesBack');
      } else if (card.missedOn) this.#fault(today, card, `was missed on ${card.missedOn} and is not back`);
      else if (notes.has(card.note)) this.#count('forSibling');
      else if (isAfterBreak && overdueNotes.has(card.note)) this.#count('forBreak');
      else this.#fault(today, card, `is due since ${card.due} and was not asked`);
    }
  }

  /**
   * The day's new cards are the first in the deck's order that have no sibling in the review, as far as the session has room.
   * @type {(sitting: Sitting, unseen: readonly Card[]) => void}
   */
  #checkNew({ today, asked, notes }, unseen) {
    const inTurn = unseen.filter((card) => asked.has(card) || !notes.has(card.note));
    const room = this.#session - [...asked].filter(({ due }) => due !== null).length;
    const expected = inTurn.slice(0, Math.max(0, Math.min(room, schedule.new_cards_per_day)));
    if (expected.length > 0) this.#count('newDays');
    for (const card of inTurn) {
      if (asked.has(card)) this.#count('met');
      if (asked.has(card) === expected.includes(card)) continue;
      this.#fault(today, card, asked.has(card) ? 'was met out of turn' : 'was not met in its turn');
    }
  }

  /** @type {(prompt: string) => Card} */
  #cardOf(prompt) {
    const card = this.#cards.get(prompt);
    if (card === undefined) throw new Error(`No card of the deck has the prompt "${prompt}".`);
    return card;
  }

  /** @type {(what: keyof typeof COUNTED) => void} */
  #count(what) {
    this.#counts.set(COUNTED[what], (this.#counts.get(COUNTED[what]) ?? 0) + 1);
  }

  /** @type {(today: Day, card: Card, what: string) => void} */
  #fault(today, { prompt }, what) {
    this.#faults.push(`${today}: "${prompt}" ${what}`);
  }
}
